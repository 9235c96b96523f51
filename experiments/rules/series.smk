rule ingest:
    """Reads raw data into series files."""
    input:
        executable=TOOLS / "ingest",
        points=JOBS / "ingest/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "ingest/{batch}.journal",
    log:
        JOBS / "ingest/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{input.executable:q} --batch {input.points:q} 2> {log:q}"


rule generate:
    """Makes seeded series."""
    input:
        executable=TOOLS / "generate",
        points=JOBS / "generate/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "generate/{batch}.journal",
    log:
        JOBS / "generate/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{input.executable:q} --batch {input.points:q} 2> {log:q}"


rule anomalies:
    """Takes the yearly cycle out of hourly temperatures."""
    input:
        executable=TOOLS / "anomalies",
        points=JOBS / "anomalies/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "anomalies/{batch}.journal",
    log:
        JOBS / "anomalies/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{input.executable:q} --batch {input.points:q} 2> {log:q}"
