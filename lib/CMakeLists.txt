# One static library per folder. What each may use is what it links.
function(quadrat_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/lib/[a-z]+/(distributed|enumeration)/[^/]+$")
  add_library(quadrat_${name} STATIC ${sources})
  # A Highway kernel includes its own file once for each target, and so stands alone.
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" is_kernel REGEX "foreach_target")
    if(is_kernel)
      set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  target_link_libraries(quadrat_${name} ${ARGN})
endfunction()

configure_file(base/build.hpp.in "${PROJECT_BINARY_DIR}/generated/base/build.hpp")
quadrat_library(base PUBLIC FastFloat::fast_float fmt::fmt PRIVATE CLI11::CLI11 OpenMP::OpenMP_CXX)
set_source_files_properties(base/options.cpp PROPERTIES COMPILE_OPTIONS -O1)  # CLI11 is large
target_include_directories(quadrat_base PUBLIC . "${PROJECT_BINARY_DIR}/generated")

quadrat_library(io
  PUBLIC quadrat_base nlohmann_json::nlohmann_json
  PRIVATE HDF5::HDF5 Iconv::Iconv OpenSSL::Crypto yaml-cpp::yaml-cpp ZLIB::ZLIB)
if(LZF_INCLUDE_DIR AND LZF_LIBRARY)
  target_compile_definitions(quadrat_io PRIVATE QUADRAT_HAS_LZF)
  target_include_directories(quadrat_io SYSTEM PRIVATE "${LZF_INCLUDE_DIR}")
  target_link_libraries(quadrat_io PRIVATE "${LZF_LIBRARY}")
endif()

quadrat_library(device PUBLIC quadrat_base OpenCL::OpenCL hwy::hwy)
target_include_directories(quadrat_device SYSTEM PUBLIC "${CLHPP_INCLUDE_DIR}")
# The kernels keep arrays of vectors, which needs vectors of a fixed size. Arm gets NEON.
target_compile_definitions(quadrat_device PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

quadrat_embed_kernel(kDevicePeak device/peak.cl)

quadrat_library(series PUBLIC quadrat_io quadrat_device)
quadrat_library(command PUBLIC quadrat_io quadrat_device)
# It replaces operator new, which must not be inlined into its neighbours.
set_source_files_properties(command/huge_pages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
quadrat_library(audit PUBLIC quadrat_series)

quadrat_embed_kernel(kRqaCompare rqa/compare.cl)
quadrat_embed_kernel(kRqaGrid rqa/grid.cl)
quadrat_embed_kernel(kRqaOperators rqa/operators.cl)
quadrat_embed_kernel(kRqaSparse rqa/sparse.cl)
quadrat_embed_kernel(kRqaPoints rqa/points.cl)
quadrat_embed_kernel(kRqaRuns rqa/runs.cl)
quadrat_library(rqa PUBLIC quadrat_audit quadrat_command)

quadrat_embed_kernel(kMpJoin mp/join.cl)
quadrat_library(mp PUBLIC quadrat_audit quadrat_command)
target_compile_options(quadrat_mp PRIVATE -fopenmp-simd)

quadrat_embed_kernel(kDtwPaper dtw/paper.cl)
quadrat_embed_kernel(kDtwScreen dtw/screen.cl)
quadrat_library(dtw PUBLIC quadrat_audit quadrat_command)

# The structure tables are enumerated here, so that no run has to.
add_library(quadrat_bccd_enumeration STATIC
  bccd/enumeration/classes.cpp bccd/enumeration/graph.cpp bccd/enumeration/tree.cpp)
target_link_libraries(quadrat_bccd_enumeration PUBLIC quadrat_base)
add_executable(bccd-tables bccd/enumeration/main.cpp)
target_link_libraries(bccd-tables PRIVATE quadrat_bccd_enumeration)
set(bccd_tables "${PROJECT_BINARY_DIR}/generated/bccd_tables.cpp")
add_custom_command(OUTPUT "${bccd_tables}" COMMAND bccd-tables "${bccd_tables}" DEPENDS bccd-tables VERBATIM)

quadrat_embed_kernel(kBccdPerStructure bccd/per_structure.cl)
quadrat_embed_kernel(kBccdScore bccd/score.cl)
quadrat_library(bccd PUBLIC quadrat_audit quadrat_command)
target_sources(quadrat_bccd PRIVATE "${bccd_tables}")
set_source_files_properties("${bccd_tables}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

quadrat_library(kinds
  PUBLIC quadrat_audit quadrat_command
  PRIVATE quadrat_rqa quadrat_mp quadrat_dtw quadrat_bccd)

if(MPI_CXX_FOUND)
  quadrat_library(mpi PUBLIC quadrat_command MPI::MPI_CXX)
  add_library(quadrat_mp_distributed STATIC mp/distributed/schemes.cpp)
  target_link_libraries(quadrat_mp_distributed PUBLIC quadrat_mp quadrat_mpi)
endif()
