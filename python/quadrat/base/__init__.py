"""Holds what every other subpackage needs: errors, paths, YAML, and calling the executables."""
