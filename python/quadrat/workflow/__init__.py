"""Turns a study into the jobs that the Snakefile's rules run, and starts Snakemake."""
