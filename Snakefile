# Started by `quadrat run` and `quadrat reproduce`, in the output folder, once they have planned
# the jobs. From there it can also be run by hand, such as with --dag or --dry-run.
from snakemake.utils import min_version

min_version("9.0")


include: "experiments/rules/common.smk"
include: "experiments/rules/series.smk"
include: "experiments/rules/rqa.smk"
include: "experiments/rules/mp.smk"
include: "experiments/rules/dtw.smk"
include: "experiments/rules/bccd.smk"
include: "experiments/rules/drivers.smk"
include: "experiments/rules/report.smk"


rule all:
    default_target: True
    input:
        "report/index.html",
        # Named, since Snakemake makes no missing intermediate whose successors are up to date.
        [job.manifest for job in PLAN.jobs.values()],
