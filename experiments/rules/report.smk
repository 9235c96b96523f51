# These run where Snakemake does, since a queue would take longer than the work.


rule table:
    """Writes a row for each point of a study, whether it is done or has failed."""
    input:
        plan=lambda wildcards: plan_of_points(wildcards.study),
        journals=point_journals,
        code=newest(PACKAGE, "tables/**/*.py", "storage/*.py"),
    output:
        table=OUTPUT / "tables/{study}.csv",
        manifest=OUTPUT / "studies/{study}.json",
        outline=OUTPUT / "work/studies/{study}.json",
    log:
        OUTPUT / "work/report/table-{study}.log",
    wildcard_constraints:
        study=ANY_STUDY,
    localrule: True
    conda:
        ENVIRONMENT
    params:
        writer=[*PYTHON, "quadrat.tables.table", str(OUTPUT)],
    shell:
        "{params.writer:q} {wildcards.study:q} 2> {log:q}"


rule page:
    """Draws a study's figures, judges its claims and writes its page."""
    input:
        table=OUTPUT / "tables/{study}.csv",
        manifest=OUTPUT / "studies/{study}.json",
        outline=OUTPUT / "work/studies/{study}.json",
        code=newest(PACKAGE, "report/*.py"),
        texts=newest(ROOT, "reports/templates/*", "configs/publications.yaml"),
        recorded=newest(ROOT, "reports/recorded/*/*"),
    output:
        page=OUTPUT / "report/{study}.html",
        figures=directory(OUTPUT / "report/figures/{study}"),
        listings=directory(OUTPUT / "report/tables/{study}"),
        lineage=OUTPUT / "report/lineage/{study}.html",
        card=OUTPUT / "work/cards/{study}.json",
    log:
        OUTPUT / "work/report/page-{study}.log",
    wildcard_constraints:
        study=ANY_STUDY,
    localrule: True
    conda:
        ENVIRONMENT
    params:
        writer=[*PYTHON, "quadrat.report.study_page", str(OUTPUT)],
    shell:
        "{params.writer:q} {wildcards.study:q} 2> {log:q}"


rule index:
    """Writes the report's first page, with every study that has run in the folder."""
    input:
        cards=cards,
    output:
        OUTPUT / "report/index.html",
    log:
        OUTPUT / "work/report/index.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        writer=[*PYTHON, "quadrat.report.index_page", str(OUTPUT)],
    shell:
        "{params.writer:q} 2> {log:q}"
