"""Drives the built commands as a user would."""

import csv
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import h5py

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("QUADRAT_BUILD", ROOT / "build")).resolve()
# For scripts that call the command by its name.
ON_THE_PATH = {"PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}


def flags(options):
    return [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]


class Quadrat:
    def __init__(self, folder, command=BUILD / "bin/quadrat"):
        self.folder = folder
        self.command = command

    def start(self, *words, launcher=(), env=None, **options):
        return self._run([*launcher, self.command, *map(str, words), *flags(options)], env)

    def snakemake(self, *words, snakefile=ROOT / "Snakefile", launcher=(), env=None):
        command = [*launcher, sys.executable, "-m", "snakemake", f"--snakefile={snakefile}"]
        return self._run(
            [*command, *words], {"QUADRAT_TOOLS": str(BUILD / "libexec")} | (env or {})
        )

    def _run(self, words, env):
        return subprocess.run(
            words,
            cwd=self.folder,
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
            check=False,
        )

    def __call__(self, *words, **options):
        """Runs a command that must succeed, and returns its JSON."""
        done = self.start(*words, "--json", **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, *words, status=2, **options):
        """Runs a command that must fail with one line and change no file, and returns the line."""
        before = self.files()
        done = self.start(*words, **options)
        assert (done.returncode, done.stdout) == (status, ""), done.stderr
        assert len(done.stderr.splitlines()) == 1, done.stderr
        assert self.files() == before
        return done.stderr

    def write(self, name, content):
        text = content if isinstance(content, str) else "".join(f"{x}\n" for x in content)
        (self.folder / name).write_text(text)
        return name

    def files(self, pattern="**/*"):
        return {
            path: path.stat().st_mtime_ns for path in self.folder.glob(pattern) if path.is_file()
        }

    def dataset(self, file, name):
        with h5py.File(self.folder / file) as stored:
            return stored[name][()]

    def card(self, study):
        """What the report's first page knows of a study, such as its verdicts."""
        return json.loads((self.folder / f"results/work/cards/{study}.json").read_text())

    def table(self, name):
        with (self.folder / name).open(newline="") as file:
            return list(csv.DictReader(file))


@cache
def all_devices():
    return [device["name"] for device in Quadrat(ROOT)("devices")["devices"]]
