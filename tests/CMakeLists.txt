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
