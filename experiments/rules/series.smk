# Every tool runs by this rule. It declares only the manifest, because Snakemake deletes the
# outputs of a job that it reruns, and the tool keeps the points that are still valid.
# The thread count reaches the tool as OMP_NUM_THREADS.
rule ingest:
    input:
        executable=lambda wildcards: f"{PLAN.tools}/{wildcards.tool}",
        points="work/jobs/{tool}/{job}.yaml",
        needs=lambda wildcards: PLAN.jobs[wildcards.job].needs,
    output:
        manifest="work/jobs/{tool}/{job}.json",
    log:
        messages="work/jobs/{tool}/{job}.log",
        status="work/jobs/{tool}/{job}.status",
    wildcard_constraints:
        tool="ingest",
    threads: job_threads
    shell:
        "{input.executable:q} --batch {input.points:q} --json > {output.manifest:q}" + LOGGED


use rule ingest as generate with:
    wildcard_constraints:
        tool="generate",


use rule ingest as merge with:
    wildcard_constraints:
        tool="merge",


use rule ingest as anomalies with:
    wildcard_constraints:
        tool="anomalies",
