use rule ingest as mp_tile with:
    wildcard_constraints:
        tool="mp-tile",


use rule ingest as timed_mp with:
    wildcard_constraints:
        tool="mp",


# A profile can replace the launcher, such as by srun.
rule mp_mpi:
    input:
        executable=f"{PLAN.tools}/mp-mpi",
        points="work/jobs/mp-mpi/{job}.yaml",
        needs=lambda wildcards: PLAN.jobs[wildcards.job].needs,
    output:
        manifest="work/jobs/mp-mpi/{job}.json",
    log:
        messages="work/jobs/mp-mpi/{job}.log",
        status="work/jobs/mp-mpi/{job}.status",
    threads: job_threads
    resources:
        mpi=machine.mpirun() or "mpirun",
        tasks=lambda wildcards: PLAN.jobs[wildcards.job].ranks,
    params:
        environment=[f"{name}={value}" for name, value in machine.MPI_ENVIRONMENT.items()],
    shell:
        "env {params.environment:q} {resources.mpi:q} -n {resources.tasks}"
        " {input.executable:q} --batch {input.points:q} --json > {output.manifest:q}" + LOGGED
