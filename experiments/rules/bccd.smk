rule bccd_score:
    """Scores the sets of variables."""
    input:
        executable=TOOLS / "bccd-score",
        points=JOBS / "bccd-score/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "bccd-score/{batch}.journal",
    log:
        JOBS / "bccd-score/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "gpu", "nodes", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{input.executable:q} --batch {input.points:q} 2> {log:q}"


rule bccd_infer:
    """Infers causal graphs from the scores."""
    input:
        executable=TOOLS / "bccd-infer",
        points=JOBS / "bccd-infer/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "bccd-infer/{batch}.journal",
    log:
        JOBS / "bccd-infer/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "gpu", "nodes", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{input.executable:q} --batch {input.points:q} 2> {log:q}"


rule one_step_bccd:
    """Finds the graphs of small and timed points without storing their scores."""
    input:
        executable=TOOLS / "bccd",
        points=JOBS / "bccd/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "bccd/{batch}.journal",
    log:
        JOBS / "bccd/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "gpu", "nodes", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{input.executable:q} --batch {input.points:q} 2> {log:q}"
