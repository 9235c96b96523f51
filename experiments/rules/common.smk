# The configuration, and the functions by which the rules find their inputs and their sizes.
import os
import re
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from snakemake.exceptions import WorkflowError

# The package lies below the Snakefile in a checkout, and around it in an installation.
HOME = Path(str(workflow.current_basedir)).resolve().parents[1]
sys.path.insert(0, str(HOME / "python" if (HOME / "python").is_dir() else HOME.parent))

from quadrat.base.project import require_packages

require_packages("Quadrat's workflow")

from quadrat.base.errors import Error
from quadrat.base.machine import remember_allocation
from quadrat.base.paths import PACKAGE, ROOT, TOOLS
from quadrat.storage.journal import JOBS_FOLDER, jobs_folder
from quadrat.study.definition import SCALES, bundled_studies, load_study
from quadrat.workflow.jobs import FURTHER_ATTEMPTS, MAX_RETRIES, find_job, journals_of
from quadrat.workflow.output_folder import locked, require_room
from quadrat.workflow.profiles import load_sizes
from quadrat.workflow.request import request_for_dry_run, request_for_run

remember_allocation()

OUTPUT = Path(str(config.get("output", "results")))
if "{" in str(OUTPUT):
    raise WorkflowError(f"Snakemake would take the braces in {OUTPUT} for wildcards.")
if (SCALE := config.get("scale", "quick")) not in SCALES:
    raise WorkflowError(f"The scale is one of {', '.join(SCALES)}.")
BUNDLED = bundled_studies()
NAMED = config.get("study", list(BUNDLED))
FILES = [BUNDLED.get(name, Path(name)) for name in ([NAMED] if isinstance(NAMED, str) else NAMED)]
if len(STUDIES := {file.stem: file for file in FILES}) < len(FILES):
    raise WorkflowError("Two of the studies have the same name; rename one of their files.")
STUDY_OF_PLAN = {Path(jobs_folder(name)).name: name for name in STUDIES}
# It is spelled in escapes, since a brace would end the wildcard.
ANY_STUDY = "|".join(re.sub(r"[^\w-]", lambda c: f"\\U{ord(c[0]):08x}", name) for name in STUDIES)

JOBS = OUTPUT / JOBS_FOLDER / "{plan}"
ENVIRONMENT = str(ROOT / "env.yml")
IS_BUILT = (TOOLS / "describe").is_file()
# A cluster's modules may provide the packages through that variable.
MODULE_PATH = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
PYTHON = ["env", f"PYTHONPATH={MODULE_PATH}", f"QUADRAT_TOOLS={TOOLS}", sys.executable, "-P", "-m"]
SUPERVISOR = [*PYTHON, "quadrat.workflow.supervisor", str(OUTPUT)]
# --retries counts for each point, so a job needs more. The copy of Snakemake inside a cluster's job
# leaves them to the one outside, which can ask for a larger job.
RETRIES = MAX_RETRIES + FURTHER_ATTEMPTS + 1 if workflow.is_main_process else 0
HELD = ExitStack()


@cache
def newest(folder, *patterns):
    """Code is an input, so that a change to it redoes what it made. One file stands for all."""
    files = (file for pattern in patterns for file in sorted(folder.glob(pattern)))
    return max(files, key=os.path.getmtime)


def folder_of(study):
    return OUTPUT / jobs_folder(study)


@cache
def study_inputs(name):
    """Snakemake would pass over an exception here, and let earlier results stand for new ones."""
    try:
        # The copy of Snakemake inside a cluster's job has no say in the plans.
        return request_and_files(name) if workflow.is_main_process else []
    except (Error, OSError) as error:
        sys.exit(f"quadrat: {error}")


def request_and_files(name):
    study = load_study(STUDIES[name], SCALE, bool(config.get("record")))
    files = [input_name(file) for file in study.raw_files]
    runs = not workflow.dryrun and workflow.executor_plugin is not None
    if not config.get("locked"):
        require_room(OUTPUT, [study])
        if runs:
            hold_the_output_folder()
    if runs:
        if workflow.local_exec:
            # The limit is for a cluster's queue. With it, Snakemake wakes up each second for every
            # job that has ended, which soon takes a core from the timed points.
            workflow.scheduling_settings.max_jobs_per_timespan = None
        sizes = load_sizes(config.get("sizes"), workflow.non_local_exec)
        request = request_for_run(study, OUTPUT, sizes, workflow.execution_settings.retries)
    else:
        request = request_for_dry_run(study, OUTPUT)
    # The request has the digest of the study. The journals cover a file whose name Snakemake
    # would take for a wildcard.
    return [request, *(file for file in files if "{" not in file)]


def input_name(file):
    """Another workflow's rule can make the file, if both spell its name alike."""
    short = os.path.normpath(file)
    name = short if Path(short).resolve() == file.resolve() else str(file)
    if not file.exists() and not any(each.is_producer(name) for each in workflow.rules):
        raise Error(f"{name}: does not exist, and no rule makes it; check the path")
    return name


@cache
def hold_the_output_folder():
    HELD.enter_context(locked(OUTPUT))


def request_and_raw_data(wildcards):
    if not IS_BUILT:
        checkpoints.build.get()
    return study_inputs(STUDY_OF_PLAN[wildcards.plan])


def plan_of_points(study):
    # The request must be written before Snakemake first lists its folder.
    if IS_BUILT:
        study_inputs(study)
    return folder_of(study) / "points.json"


def series_journals(wildcards):
    return journals_of(Path(checkpoints.plan_series.get(plan=wildcards.plan).output.plan))


def point_journals(wildcards):
    planned = checkpoints.plan_points.get(plan=folder_of(wildcards.study).name)
    return journals_of(Path(planned.output.plan))


def cards(_wildcards):
    if braced := [name for name in STUDIES if "{" in name]:
        sys.exit(f"quadrat: Snakemake would take the braces in {braced[0]} for a wildcard")
    return [OUTPUT / f"work/cards/{name}.json" for name in STUDIES]


def job_of(wildcards):
    return find_job(OUTPUT / JOBS_FOLDER / wildcards.plan, wildcards.batch)[1]


def needs(wildcards):
    """A new plan alone does not make a job due, since a batch is named by its points."""
    plan, job = find_job(OUTPUT / JOBS_FOLDER / wildcards.plan, wildcards.batch)
    return [ancient(str(plan)), *(OUTPUT / need for need in job.needs)]


def threads_of(wildcards, attempt):
    job = job_of(wildcards)
    return 1 if job.gives_up_at(attempt) else workflow.cores if job.takes_all_cores else job.threads


def estimated(*names):
    """Returns these resources as the plan has estimated them, and as they grow with each retry."""

    def resource(name):
        return lambda wildcards, attempt: job_of(wildcards).resources_at(attempt).get(name)

    return {"attempt": lambda wildcards, attempt: attempt} | {
        name: resource(name) for name in names
    }
