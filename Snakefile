# Started by `quadrat run` and `quadrat reproduce`, in the output folder, on a plan that they have
# written: the series, then the points that are due. Last they ask for the tables and pages by name.
from snakemake.utils import min_version

min_version("9.0")


include: "experiments/rules/common.smk"
include: "experiments/rules/series.smk"
include: "experiments/rules/rqa.smk"
include: "experiments/rules/mp.smk"
include: "experiments/rules/dtw.smk"
include: "experiments/rules/bccd.smk"
include: "experiments/rules/report.smk"


rule all:
    default_target: True
    input:
        [job.manifest for job in PLAN.jobs.values()],
