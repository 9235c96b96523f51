rule dtw_search:
    """Searches shards of a series for a query."""
    input:
        executable=TOOLS / "dtw-search",
        points=JOBS / "dtw-search/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "dtw-search/{batch}.journal",
    log:
        JOBS / "dtw-search/{batch}.log",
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


rule one_step_dtw:
    """Searches small and timed points without storing their shards."""
    input:
        executable=TOOLS / "dtw",
        points=JOBS / "dtw/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "dtw/{batch}.journal",
    log:
        JOBS / "dtw/{batch}.log",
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
