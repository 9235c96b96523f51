# Two checkpoints turn each study into batches of points, which the rules of the executables run.
# Such a rule declares only its journal, and not the files of its points: Snakemake removes the
# outputs of a job that it runs again, and the points that are done are to be kept.

if not IS_BUILT:

    checkpoint build:
        """Builds the executables in a fresh clone."""
        output:
            TOOLS / "describe",
        log:
            ROOT / "build/build.log",
        localrule: True
        conda:
            ENVIRONMENT
        threads: workflow.cores
        params:
            run=str(ROOT / "run"),
        shell:
            "{params.run:q} build > {log:q} 2>&1"


checkpoint plan_series:
    """Lists the jobs that read or generate a study's series."""
    input:
        data=request_and_raw_data,
        code=newest(PACKAGE, "study/**/*.py", "workflow/*.py"),
    output:
        plan=JOBS / "series.json",
    log:
        JOBS / "series.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        planner=[*PYTHON, "quadrat.workflow.checkpoints", str(OUTPUT)],
    shell:
        "{params.planner:q} work/jobs/{wildcards.plan} series 2> {log:q}"


checkpoint plan_points:
    """Settles the shards from the lengths of the series, and packs the points into batches."""
    input:
        plan=JOBS / "series.json",
        series=series_journals,
    output:
        plan=JOBS / "points.json",
    log:
        JOBS / "points.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        planner=[*PYTHON, "quadrat.workflow.checkpoints", str(OUTPUT)],
    shell:
        "{params.planner:q} work/jobs/{wildcards.plan} points 2> {log:q}"


rule plans:
    """Stops after the checkpoints, so that a dry run can then show every job."""
    input:
        lambda _: [plan_of_points(study) for study in STUDIES],
