cmake_minimum_required(VERSION 3.22)
# C is there for FindHDF5, which compiles a C program.
project(Quadrat VERSION 0.2.0 LANGUAGES C CXX)

option(QUADRAT_TESTS "Build the tests and the benchmarks" ON)
option(QUADRAT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(QUADRAT_FUZZ "Add the target fuzz_readers; needs Clang and QUADRAT_SANITIZE" OFF)
option(QUADRAT_SHARED "Let the executables and Python's module share the libraries" OFF)
option(QUADRAT_WERROR "Treat warnings as errors" OFF)
# Most of a file's time goes into the templates of fmt and JSON, which a batch works through once.
option(CMAKE_UNITY_BUILD "Compile the files of a folder in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The libraries also go into Python's module, and are inlined there as freely as in an executable.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

# A fused multiply-add rounds differently, and answers must not depend on the processor.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(QUADRAT_WERROR)
  add_compile_options(-Werror)
endif()
if(QUADRAT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(QUADRAT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
# A tool then holds only the code, and loads only the libraries, that it calls, and starts sooner.
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

include(cmake/Dependencies.cmake)
include(cmake/EmbedKernel.cmake)
include(cmake/Install.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
if(nanobind_FOUND)
  add_subdirectory(python/bindings)
endif()
add_subdirectory(experiments/benchmarks)
add_subdirectory(experiments/calibration)
if(QUADRAT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
