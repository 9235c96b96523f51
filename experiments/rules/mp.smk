rule mp_tile:
    """Computes shards of matrix profiles."""
    input:
        executable=TOOLS / "mp-tile",
        points=JOBS / "mp-tile/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "mp-tile/{batch}.journal",
    log:
        JOBS / "mp-tile/{batch}.log",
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


rule merge:
    """Joins the shards of matrix profiles, and those of searches."""
    input:
        executable=TOOLS / "merge",
        points=JOBS / "merge/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "merge/{batch}.journal",
    log:
        JOBS / "merge/{batch}.log",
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


rule one_step_mp:
    """Computes small and timed profiles without storing their shards."""
    input:
        executable=TOOLS / "mp",
        points=JOBS / "mp/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "mp/{batch}.journal",
    log:
        JOBS / "mp/{batch}.log",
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


rule regimes:
    """Finds where the behaviour of a series changes."""
    input:
        executable=TOOLS / "regimes",
        points=JOBS / "regimes/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "regimes/{batch}.journal",
    log:
        JOBS / "regimes/{batch}.log",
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


rule consensus:
    """Finds the motif that the columns of a table share."""
    input:
        executable=TOOLS / "consensus",
        points=JOBS / "consensus/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "consensus/{batch}.journal",
    log:
        JOBS / "consensus/{batch}.log",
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


rule mp_mpi:
    """Computes matrix profiles on the ranks of an MPI job."""
    input:
        executable=TOOLS / "mp-mpi",
        points=JOBS / "mp-mpi/{batch}.yaml",
        needs=needs,
    output:
        journal=JOBS / "mp-mpi/{batch}.journal",
    log:
        JOBS / "mp-mpi/{batch}.log",
    retries: RETRIES
    conda:
        ENVIRONMENT
    threads: threads_of
    resources:
        **estimated("runtime", "mem_mb", "mem_mb_per_cpu", "mpi", "tasks", "gpu", "slurm_extra"),
    params:
        supervisor=SUPERVISOR,
        launcher=lambda wildcards: job_of(wildcards).launcher,
    shell:
        "{params.supervisor:q} {output.journal:q} {resources.attempt} "
        "{params.launcher:q} {input.executable:q} --batch {input.points:q} 2> {log:q}"
