"""The functions and results of `import quadrat`."""
