"""Turns tables and result files into figures and pages. Nothing here computes an analysis."""
