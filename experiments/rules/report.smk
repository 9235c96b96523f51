localrules:
    table,
    page,
    index,


rule table:
    input:
        outline="work/studies/{study}.json",
        manifests=lambda wildcards: PLAN.studies[wildcards.study],
        code=sources(
            "experiments/table.py",
            "experiments/causal_truth.py",
            "experiments/analyses/*.py",
            "experiments/table_steps/*.py",
        ),
    output:
        "tables/{study}.csv",
    log:
        messages="work/tables/{study}.log",
        status="work/tables/{study}.status",
    shell:
        "{PYTHON:q} experiments.table {wildcards.study:q}" + LOGGED


rule page:
    input:
        outline="work/studies/{study}.json",
        table="tables/{study}.csv",
        code=sources("reports/*.py", "reports/templates/*"),
    output:
        page="report/{study}.html",
        figures=directory("report/figures/{study}"),
        card="work/cards/{study}.json",
    log:
        messages="work/pages/{study}.log",
        status="work/pages/{study}.status",
    shell:
        "{PYTHON:q} reports.study_page {wildcards.study:q}" + LOGGED


# It lists every study that has run in this folder, not only those of this run.
rule index:
    input:
        pages=[f"report/{study}.html" for study in PLAN.studies],
        cards=[f"work/cards/{study}.json" for study in PLAN.studies],
        figures=[f"report/figures/{study}" for study in PLAN.studies],
        tables=[f"tables/{study}.csv" for study in PLAN.studies],
    output:
        "report/index.html",
    log:
        messages="work/index.log",
        status="work/index.status",
    shell:
        "{PYTHON:q} reports.index_page" + LOGGED
