# Everything goes into one folder, laid out as the checkout with bin/ and benchmarks/ added, so that
# it can be moved. In a wheel that folder is the Python package.
if(SKBUILD)
  set(QUADRAT_HOME quadrat)
  install(FILES scripts/launcher.py DESTINATION ${QUADRAT_HOME} RENAME __main__.py)
else()
  set(QUADRAT_HOME libexec/quadrat)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/link")
  file(CREATE_LINK ../${QUADRAT_HOME}/bin/quadrat "${PROJECT_BINARY_DIR}/link/quadrat" SYMBOLIC)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/link/" DESTINATION bin)
endif()

# The libraries may be in a conda environment or a cluster's module.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

install(FILES CHANGELOG.md Snakefile pyproject.toml DESTINATION ${QUADRAT_HOME})
install(DIRECTORY configs docs experiments reports DESTINATION ${QUADRAT_HOME}
        PATTERN __pycache__ EXCLUDE PATTERN benchmarks EXCLUDE)
