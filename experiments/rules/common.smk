import os
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError

# The package lies below the Snakefile in a checkout, and around it in an installation.
HOME = Path(workflow.basedir)
sys.path.insert(0, str(HOME / "python" if (HOME / "python").is_dir() else HOME.parent))

from quadrat.base.paths import PACKAGE, ROOT
from quadrat.workflow.jobs import PLAN_FILE, Plan

if not Path(PLAN_FILE).is_file():
    raise WorkflowError("there is no plan in this folder; use './run' or 'quadrat run STUDY.yaml'")

PLAN = Plan.load(Path())
# A cluster's modules may provide the packages through that variable.
MODULE_PATH = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
PYTHON = ["env", f"PYTHONPATH={MODULE_PATH}", sys.executable, "-P", "-m"]


wildcard_constraints:
    job="[0-9a-f]+",
    study="[^/]+",


def job_of(wildcards):
    return PLAN.jobs[wildcards.job]


def threads_of(wildcards):
    return workflow.cores if job_of(wildcards).takes_all_cores else job_of(wildcards).threads


def resource(name):
    return lambda wildcards: job_of(wildcards).resources.get(name)


def growing_resource(name):
    """Each attempt under --retries gets as much again."""
    return lambda wildcards, attempt: attempt * job_of(wildcards).resources[name]
