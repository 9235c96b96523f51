# How each command here ends: the front end reports a failure from these two files.
LOGGED = " 2> {log.messages:q} || {{ echo $? > {log.status:q}; exit 1; }}"


def sources(folder, *patterns):
    """Code is an input, so that a change to it redoes what it made."""
    return lambda _: sorted(path for pattern in patterns for path in folder.glob(pattern))


rule table:
    input:
        outline="work/studies/{study}.json",
        code=sources(
            PACKAGE,
            "tables/table.py",
            "storage/manifest.py",
            "storage/causal_truth.py",
            "study/analyses/*.py",
            "tables/steps/*.py",
        ),
    output:
        table="tables/{study}.csv",
        manifest="studies/{study}.json",
    log:
        messages="work/report/table-{study}.log",
        status="work/report/table-{study}.status",
    shell:
        "{PYTHON:q} quadrat.tables.table {wildcards.study:q}" + LOGGED


rule page:
    input:
        outline="work/studies/{study}.json",
        table="tables/{study}.csv",
        code=sources(PACKAGE, "report/*.py"),
        texts=sources(ROOT, "reports/templates/*", "configs/publications.yaml"),
        recorded=sources(ROOT, "reports/recorded/*/*"),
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
        "{PYTHON:q} quadrat.report.study_page {wildcards.study:q}" + LOGGED
