# Each layer is a library, and may use what it links. docs/development.md draws them.
function(quadrat_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/enumeration/")
  if(QUADRAT_SHARED)
    add_library(quadrat_${name} SHARED ${sources})
    install(TARGETS quadrat_${name} DESTINATION ${QUADRAT_HOME}/lib)
  else()
    add_library(quadrat_${name} STATIC ${sources})
  endif()
  set_target_properties(quadrat_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    # A Highway kernel includes its own file once for each target, and so stands alone.
    file(STRINGS "${source}" stands_alone REGEX "foreach_target|<CLI/")
    if(NOT stands_alone)
      string(REGEX MATCH "^(core/)?[a-z]+" folder "${source}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  target_link_libraries(quadrat_${name} ${ARGN})
endfunction()

configure_file(core/base/build.hpp.in "${PROJECT_BINARY_DIR}/generated/core/base/build.hpp")

quadrat_embed_kernel(kDevicePeak device/peak.cl)
quadrat_embed_kernel(kRqaCompare rqa/compare.cl)
quadrat_embed_kernel(kRqaGrid rqa/grid.cl)
quadrat_embed_kernel(kRqaOperators rqa/operators.cl)
quadrat_embed_kernel(kRqaSparse rqa/sparse.cl)
quadrat_embed_kernel(kRqaPoints rqa/points.cl)
quadrat_embed_kernel(kRqaRuns rqa/runs.cl)
quadrat_embed_kernel(kMpJoin mp/join.cl)
quadrat_embed_kernel(kMpNearest mp/nearest.cl)
quadrat_embed_kernel(kMpPrune mp/prune.cl)
quadrat_embed_kernel(kMpScout mp/scout.cl)
quadrat_embed_kernel(kMpShortlist mp/shortlist.cl)
quadrat_embed_kernel(kDtwPaper dtw/paper.cl)
quadrat_embed_kernel(kDtwScreen dtw/screen.cl)
quadrat_embed_kernel(kBccdPerStructure bccd/per_structure.cl)
quadrat_embed_kernel(kBccdScore bccd/score.cl)

# BCCD's structure tables are enumerated here, so that no run has to.
add_library(quadrat_bccd_enumeration STATIC
  core/bccd/enumeration/classes.cpp core/bccd/enumeration/graph.cpp core/bccd/enumeration/tree.cpp)
target_include_directories(quadrat_bccd_enumeration PUBLIC .)
target_link_libraries(quadrat_bccd_enumeration PUBLIC fmt::fmt)
add_executable(bccd-tables core/bccd/enumeration/main.cpp)
target_link_libraries(bccd-tables PRIVATE quadrat_bccd_enumeration)
set(bccd_tables "${PROJECT_BINARY_DIR}/generated/bccd_tables.cpp")
add_custom_command(OUTPUT "${bccd_tables}" COMMAND bccd-tables "${bccd_tables}" DEPENDS bccd-tables VERBATIM)

quadrat_library(core
  PUBLIC FastFloat::fast_float fmt::fmt hwy::hwy nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
  PRIVATE OpenMP::OpenMP_CXX)
target_precompile_headers(quadrat_core PRIVATE <chrono> <fmt/format.h> <mutex> <nlohmann/json.hpp> <random> <ranges>)
target_sources(quadrat_core PRIVATE "${bccd_tables}")
target_include_directories(quadrat_core PUBLIC . "${PROJECT_BINARY_DIR}/generated")
target_include_directories(quadrat_core SYSTEM PUBLIC "${CLHPP_INCLUDE_DIR}")
# The kernels keep arrays of vectors, which needs vectors of a fixed size. Arm gets NEON.
target_compile_definitions(quadrat_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

quadrat_library(files PUBLIC quadrat_core PRIVATE HDF5::HDF5 OpenSSL::Crypto)
target_compile_definitions(quadrat_files PRIVATE QUADRAT_CHECKOUT="${PROJECT_SOURCE_DIR}")
if(LZF_INCLUDE_DIR AND LZF_LIBRARY)
  target_compile_definitions(quadrat_files PRIVATE QUADRAT_HAS_LZF)
  target_include_directories(quadrat_files SYSTEM PRIVATE "${LZF_INCLUDE_DIR}")
  target_link_libraries(quadrat_files PRIVATE "${LZF_LIBRARY}")
endif()

quadrat_library(input PUBLIC quadrat_files PRIVATE Iconv::Iconv yaml-cpp::yaml-cpp ZLIB::ZLIB)
quadrat_library(audit PUBLIC quadrat_input)
quadrat_library(command PUBLIC quadrat_input PRIVATE CLI11::CLI11 yaml-cpp::yaml-cpp)
# It only parses and hands over, and compiles much faster so.
target_compile_options(quadrat_command PRIVATE -O1)

if(MPI_CXX_FOUND)
  quadrat_library(mpi PUBLIC quadrat_command MPI::MPI_CXX)
endif()
