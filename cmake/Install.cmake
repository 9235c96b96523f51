# Everything goes into the folder of the Python package, so that an installation can be moved.
if(SKBUILD)
  set(QUADRAT_HOME quadrat)
else()
  set(QUADRAT_HOME libexec/quadrat)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/link")
  file(CREATE_LINK ../${QUADRAT_HOME}/bin/quadrat "${PROJECT_BINARY_DIR}/link/quadrat" SYMBOLIC)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/link/" DESTINATION bin)
endif()

# The libraries may be in a conda environment or a cluster's module.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

install(FILES CHANGELOG.md Snakefile env.yml pyproject.toml DESTINATION ${QUADRAT_HOME})
install(DIRECTORY python/quadrat/ configs docs experiments reports DESTINATION ${QUADRAT_HOME}
        PATTERN __pycache__ EXCLUDE PATTERN benchmarks EXCLUDE)
