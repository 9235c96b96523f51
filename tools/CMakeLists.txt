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
    target_link_libraries(${name} PRIVATE ${library})
    install(TARGETS ${name} DESTINATION ${QUADRAT_HOME}/bin)
  endforeach()
endfunction()

set(tools
  generate anomalies inspect devices tune merge describe
  rqa embed build-submatrix detect-lines recombine suggest-embedding
  mp mp-tile regimes consensus dtw dtw-search bccd bccd-score bccd-infer)
quadrat_tools(quadrat_command ingest ${tools})
quadrat_tools("quadrat_command;quadrat_audit" audit diff rqa-excerpt)
# Most of a tool's time would go into this header, so they share one compiled copy.
target_precompile_headers(ingest PRIVATE ../lib/command/command.hpp)
foreach(name IN LISTS tools ITEMS audit diff rqa-excerpt)
  target_precompile_headers(${name} REUSE_FROM ingest)
endforeach()
if(MPI_CXX_FOUND)
  quadrat_tools(quadrat_mpi mp-mpi)
endif()

add_executable(quadrat quadrat.cpp)
target_link_libraries(quadrat PRIVATE quadrat_files)
install(TARGETS quadrat DESTINATION ${QUADRAT_HOME}/bin)
