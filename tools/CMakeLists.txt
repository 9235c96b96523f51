# Only quadrat goes on the PATH, where our diff and merge would hide the system's.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
file(CREATE_LINK ../libexec/quadrat "${PROJECT_BINARY_DIR}/bin/quadrat" SYMBOLIC)
# They only hand over to lib/, and compile a third faster so.
add_compile_options(-O1)

set(CMAKE_UNITY_BUILD OFF)

function(quadrat_tools library)
  foreach(name IN LISTS ARGN)
    add_executable(${name} ${name}.cpp)
    file(REMOVE "${PROJECT_BINARY_DIR}/bin/${name}")  # a build of 0.1 has it there
    target_link_libraries(${name} PRIVATE quadrat_command ${library})
    install(TARGETS ${name} DESTINATION ${QUADRAT_HOME}/bin)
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
target_compile_definitions(quadrat PRIVATE QUADRAT_CHECKOUT="${PROJECT_SOURCE_DIR}")
install(TARGETS quadrat DESTINATION ${QUADRAT_HOME}/bin)
