"""Plans the steps that are due, packs them into jobs, and runs those through Snakemake."""
