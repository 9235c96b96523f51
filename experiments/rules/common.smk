import os
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError

from experiments import machine
from experiments.files import ROOT
from experiments.jobs import PLAN_FILE, Plan

if not Path(PLAN_FILE).is_file():
    raise WorkflowError("there is no plan in this folder; use './run' or 'quadrat run STUDY.yaml'")

PLAN = Plan.load(Path())
# A cluster's modules may provide the packages through that variable.
MODULE_PATH = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
PYTHON = ["env", f"PYTHONPATH={MODULE_PATH}", sys.executable, "-P", "-m"]
# How every job's command ends: the front end reports a failure from these two files.
LOGGED = " 2> {log.messages:q} || {{ echo $? > {log.status:q}; exit 1; }}"


wildcard_constraints:
    job="[0-9a-f]+",
    study="(?!index[.]html)[^/]+",


def sources(*patterns):
    """Code is an input, so that a change to it redoes what it made."""
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def job_threads(wildcards):
    job = PLAN.jobs[wildcards.job]
    return workflow.cores if job.runs_alone else job.threads
