"""Brings tables from other libraries, and files in their formats, into a form that C++ reads."""
