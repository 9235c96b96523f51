# Quadrat's workflow, from raw data to the report. docs/snakemake.md explains it.
#
#   snakemake --cores all                                        the bundled studies
#   snakemake --cores all --config study=grid.yaml output=sweep  a grid of your own
#   snakemake --cores 1 results/tables/rqa-designs.csv           one table
from snakemake.utils import min_version

min_version("9.0")


include: "experiments/rules/common.smk"


rule all:
    input:
        OUTPUT / "report/index.html",


include: "experiments/rules/plan.smk"
include: "experiments/rules/series.smk"
include: "experiments/rules/rqa.smk"
include: "experiments/rules/mp.smk"
include: "experiments/rules/dtw.smk"
include: "experiments/rules/bccd.smk"
include: "experiments/rules/peers.smk"
include: "experiments/rules/report.smk"
