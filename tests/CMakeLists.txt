# They only hand over to lib/ and compare, and compile much faster so.
add_compile_options(-O1)

add_custom_target(unit_tests)

# Each folder of tests makes one program.
function(quadrat_tests name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_executable(${name}_test ${sources})
  target_include_directories(${name}_test PRIVATE .)
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  add_dependencies(unit_tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

quadrat_tests(base quadrat_command)
quadrat_tests(device quadrat_core)
quadrat_tests(series quadrat_core)
quadrat_tests(rqa quadrat_core)
quadrat_tests(mp quadrat_core)
quadrat_tests(dtw quadrat_core)
quadrat_tests(bccd quadrat_input quadrat_bccd_enumeration)
quadrat_tests(core quadrat_core)
quadrat_tests(files quadrat_input)

# The whole core goes into a shared library that may leave no symbol undefined, and the example calls that.
add_library(core_alone SHARED $<TARGET_OBJECTS:quadrat_core>)
target_link_libraries(core_alone PRIVATE quadrat_core)
add_executable(core_example ../docs/examples/core.cpp)
target_include_directories(core_example PRIVATE $<TARGET_PROPERTY:quadrat_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(core_example PRIVATE core_alone fmt::fmt nlohmann_json::nlohmann_json)

if(QUADRAT_FUZZ)
  add_executable(fuzz_readers fuzz/readers.cpp)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_readers OBJECT EXCLUDE_FROM_ALL fuzz/readers.cpp)  # for the linter to see
endif()
target_include_directories(fuzz_readers PRIVATE .)
target_link_libraries(fuzz_readers PRIVATE quadrat_input)
