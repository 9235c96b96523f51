"""Holds the commands that are written in Python."""
