# How each command here ends: the front end reports a failure from these two files.
LOGGED = " 2> {log.messages:q} || {{ echo $? > {log.status:q}; exit 1; }}"


def sources(*patterns):
    """Code is an input, so that a change to it redoes what it made."""
    return lambda _: sorted(path for pattern in patterns for path in ROOT.glob(pattern))


rule table:
    input:
        outline="work/studies/{study}.json",
        code=sources(
            "experiments/table.py",
            "experiments/manifest.py",
            "experiments/causal_truth.py",
            "experiments/analyses/*.py",
            "experiments/table_steps/*.py",
        ),
    output:
        table="tables/{study}.csv",
        manifest="studies/{study}.json",
    log:
        messages="work/report/table-{study}.log",
        status="work/report/table-{study}.status",
    shell:
        "{PYTHON:q} experiments.table {wildcards.study:q}" + LOGGED


rule page:
    input:
        outline="work/studies/{study}.json",
        table="tables/{study}.csv",
        code=sources("reports/*.py", "reports/templates/*", "configs/publications.yaml"),
        recorded=sources("reports/recorded/*/*"),
    output:
        page="report/{study}.html",
        figures=directory("report/figures/{study}"),
        listings=directory("report/tables/{study}"),
        lineage="report/lineage/{study}.html",
        card="work/cards/{study}.json",
    log:
        messages="work/report/page-{study}.log",
        status="work/report/page-{study}.status",
    shell:
        "{PYTHON:q} reports.study_page {wildcards.study:q}" + LOGGED
