message(STATUS "Quadrat needs the libraries that docs/install.md lists; env.yml has them all")

# A conda environment's compiler needs its libraries too: they do not link with the system's.
cmake_path(SET conda "$ENV{CONDA_PREFIX}")
cmake_path(IS_PREFIX conda "${CMAKE_CXX_COMPILER}" NORMALIZE compiles_in_conda)
if(conda AND compiles_in_conda)
  list(APPEND CMAKE_PREFIX_PATH "${conda}")
  # Its linker looks for what a shared library needs only inside its sysroot.
  add_link_options("LINKER:-rpath-link,${conda}/lib")
endif()

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C CXX)

# Only the headers are needed, since the loader is opened at run time.
find_path(CLHPP_INCLUDE_DIR NAMES CL/opencl.hpp CL/cl2.hpp REQUIRED)

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)  # before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(hwy REQUIRED)

# Without it, datasets that h5py has compressed with LZF are refused.
find_path(LZF_INCLUDE_DIR lzf.h PATH_SUFFIXES liblzf)
find_library(LZF_LIBRARY lzf)

# Without it there is no mp-mpi.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)

# Without it there is no `import quadrat`.
if(NOT SKBUILD AND NOT Python_EXECUTABLE AND EXISTS "${PROJECT_SOURCE_DIR}/.venv/bin/python")
  set(Python_EXECUTABLE "${PROJECT_SOURCE_DIR}/.venv/bin/python")
endif()
find_package(Python 3.11 COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS ${SKBUILD_SABI_COMPONENT})
if(Python_FOUND)
  execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                  OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_package(nanobind CONFIG QUIET)
endif()
if(SKBUILD AND NOT nanobind_FOUND)
  message(FATAL_ERROR "The package needs nanobind and Python's headers, which Debian calls python3-dev")
endif()

if(QUADRAT_TESTS)
  find_package(GTest REQUIRED)
  find_package(benchmark REQUIRED)
else()
  find_package(benchmark QUIET)  # without it the studies measure no peaks
endif()
