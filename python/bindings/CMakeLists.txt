# From Python 3.12 on, one module serves all later versions.
nanobind_add_module(_quadrat STABLE_ABI NB_SUPPRESS_WARNINGS frames.cpp module.cpp profiles.cpp tools.cpp values.cpp)
target_link_libraries(_quadrat PRIVATE quadrat_command)
set_target_properties(_quadrat PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/extension" UNITY_BUILD ON)
install(TARGETS _quadrat DESTINATION ${QUADRAT_HOME}/extension)

# The library's own sources are not held to our warnings and linters.
get_directory_property(targets BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM targets _quadrat)
set_target_properties(${targets} PROPERTIES COMPILE_FLAGS -w EXPORT_COMPILE_COMMANDS OFF)
