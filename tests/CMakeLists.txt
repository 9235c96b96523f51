# They only hand over to lib/ and compare, and compile much faster so.
add_compile_options(-O1)

add_custom_target(unit_tests)

# One test program per folder of lib/.
function(quadrat_tests name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_executable(${name}_test ${sources})
  target_include_directories(${name}_test PRIVATE .)
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  add_dependencies(unit_tests ${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

quadrat_tests(base quadrat_base)
quadrat_tests(io quadrat_io)
quadrat_tests(device quadrat_device)
quadrat_tests(series quadrat_series)
quadrat_tests(rqa quadrat_rqa quadrat_series)
quadrat_tests(mp quadrat_mp)
quadrat_tests(dtw quadrat_dtw)
quadrat_tests(bccd quadrat_bccd quadrat_bccd_enumeration quadrat_series)

if(QUADRAT_FUZZ)
  add_executable(fuzz_readers fuzz/readers.cpp)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_readers OBJECT EXCLUDE_FROM_ALL fuzz/readers.cpp)  # for the linter to see
endif()
target_include_directories(fuzz_readers PRIVATE .)
target_link_libraries(fuzz_readers PRIVATE quadrat_io)
