set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

function(quadrat_tools library)
  foreach(name IN LISTS ARGN)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE quadrat_command ${library})
  endforeach()
endfunction()

quadrat_tools(quadrat_series ingest generate anomalies inspect devices)
quadrat_tools(quadrat_rqa rqa embed build-submatrix detect-lines recombine suggest-embedding)
quadrat_tools(quadrat_dtw dtw dtw-search)
quadrat_tools(quadrat_bccd bccd bccd-score bccd-infer)
quadrat_tools(quadrat_kinds merge audit diff)
quadrat_tools("quadrat_rqa;quadrat_mp;quadrat_dtw;quadrat_bccd" tune)

quadrat_tools(quadrat_mp mp mp-tile)
if(MPI_CXX_FOUND)
  quadrat_tools(quadrat_mp_distributed mp-mpi)
endif()

add_executable(quadrat quadrat.cpp)
target_link_libraries(quadrat PRIVATE quadrat_base)
target_compile_definitions(quadrat PRIVATE QUADRAT_ROOT="${PROJECT_SOURCE_DIR}")
