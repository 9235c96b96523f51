# Every tool runs by this rule. It declares only a manifest, because Snakemake deletes the outputs
# of a job that fails, and the points that the job has done are to be kept.
# The thread count reaches the tool as OMP_NUM_THREADS.
rule ingest:
    input:
        points="work/jobs/{tool}/{job}.yaml",
        needs=lambda wildcards: job_of(wildcards).needs,
    output:
        manifest=touch("work/jobs/{tool}/{job}.done"),
    log:
        "work/jobs/{tool}/{job}.log",
    wildcard_constraints:
        tool="ingest",
    threads: threads_of
    resources:
        runtime=growing_resource("runtime"),
        mem_mb=growing_resource("mem_mb"),
        gpu=resource("gpu"),
        mpi=resource("mpi"),
        tasks=resource("tasks"),
        slurm_extra=resource("slurm_extra"),
    params:
        job=lambda wildcards: [
            PLAN.output,
            job_of(wildcards).stem,
            job_of(wildcards).time_limit,
            *job_of(wildcards).command,
        ],
    shell:
        "{PYTHON:q} quadrat.workflow.supervisor {params.job:q} 2> {log:q}"


use rule ingest as generate with:
    wildcard_constraints:
        tool="generate",


use rule ingest as merge with:
    wildcard_constraints:
        tool="merge",


use rule ingest as anomalies with:
    wildcard_constraints:
        tool="anomalies",


use rule ingest as driver with:
    wildcard_constraints:
        tool="driver",
