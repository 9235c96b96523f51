"""Runs studies over the executables, and tabulates and draws their results."""
