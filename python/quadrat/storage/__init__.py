"""Reads the files that the executables write, and tells them from those of the user."""
