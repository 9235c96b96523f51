"""Calls one of the executables, and takes over its failure."""

import subprocess
import sys
from pathlib import Path

from quadrat.base.errors import Error, InputError


def run_tool(
    tool: Path, *words: str | Path, folder: Path | None = None, shows_notes: bool = False
) -> str:
    """Returns what it prints."""
    done = subprocess.run(
        [tool, *words], cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode != 0:
        cause = done.stderr.strip().rpartition("\n")[2].removeprefix(f"quadrat {tool.name}: ")
        kind = InputError if done.returncode == InputError.status else Error
        raise kind(cause or f"{tool} ended with status {done.returncode}")
    if shows_notes:
        print(done.stderr, end="", file=sys.stderr)
    return done.stdout
