"""Fills a study's table, and checks what its plots and claims say of it."""
