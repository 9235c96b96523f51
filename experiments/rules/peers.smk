rule driver:
    """Times other people's tools, and measures the machine's limits."""
    input:
        code=newest(PACKAGE, "peers/*.py"),
        points=JOBS / "driver/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "driver/{batch}.journal",
    log:
        JOBS / "driver/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "gpu", "nodes", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
        driver=[*PYTHON, "quadrat.peers.drivers"],
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{params.driver:q} --batch {input.points:q} 2> {log:q}"
