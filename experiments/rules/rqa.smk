rule embed:
    """Turns series into time-delay vectors."""
    input:
        executable=TOOLS / "embed",
        points=JOBS / "embed/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "embed/{batch}.journal",
    log:
        JOBS / "embed/{batch}.log",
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


rule build_submatrix:
    """Stores shards of recurrence matrices."""
    input:
        executable=TOOLS / "build-submatrix",
        points=JOBS / "build-submatrix/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "build-submatrix/{batch}.journal",
    log:
        JOBS / "build-submatrix/{batch}.log",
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


rule detect_lines:
    """Finds the lines in shards of recurrence matrices."""
    input:
        executable=TOOLS / "detect-lines",
        points=JOBS / "detect-lines/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "detect-lines/{batch}.journal",
    log:
        JOBS / "detect-lines/{batch}.log",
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


rule recombine:
    """Joins the shards into histograms and measures."""
    input:
        executable=TOOLS / "recombine",
        points=JOBS / "recombine/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "recombine/{batch}.journal",
    log:
        JOBS / "recombine/{batch}.log",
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


rule one_step_rqa:
    """Quantifies small and timed points without storing their stages."""
    input:
        executable=TOOLS / "rqa",
        points=JOBS / "rqa/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "rqa/{batch}.journal",
    log:
        JOBS / "rqa/{batch}.log",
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
