set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")

add_executable(rqa_benchmark rqa.cpp)
target_link_libraries(rqa_benchmark PRIVATE quadrat_rqa quadrat_series benchmark::benchmark)

add_executable(mp_benchmark mp.cpp)
target_link_libraries(mp_benchmark PRIVATE quadrat_mp benchmark::benchmark)

add_executable(dtw_benchmark dtw.cpp)
target_link_libraries(dtw_benchmark PRIVATE quadrat_dtw benchmark::benchmark)

add_executable(bccd_benchmark bccd.cpp)
target_link_libraries(bccd_benchmark PRIVATE quadrat_bccd quadrat_series benchmark::benchmark)

add_executable(machine_benchmark machine.cpp)
target_include_directories(machine_benchmark PRIVATE .)
target_link_libraries(machine_benchmark PRIVATE quadrat_device benchmark::benchmark)

if(MPI_CXX_FOUND)
  add_executable(ping_pong ping_pong.cpp)
  target_link_libraries(ping_pong PRIVATE quadrat_mpi)
endif()
