"""Runs the commands that manage their own processes and signals, each in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quadrat.api.engine import warn
from quadrat.base.errors import Error, InputError
from quadrat.base.paths import TOOLS
from quadrat.base.project import require_modules

if TYPE_CHECKING:
    import pandas as pd

Name = str | os.PathLike[str]


def run(study: Name, output: Name = "results", profile: Name | None = None) -> "pd.DataFrame":
    """Runs a study file as `quadrat run` does, and returns its table.

    Points that have failed are rows with an `error`, and a warning says so.
    """
    require_modules("quadrat.run()", "pandas")
    from quadrat.tables.outline import outline_path
    from quadrat.tables.reading import read_table

    flags = [
        f"--output={os.fspath(output)}",
        *([f"--profile={os.fspath(profile)}"] if profile else []),
    ]
    said, failure = _command("run", Path(study).absolute(), *flags)
    if isinstance(failure, InputError):
        raise failure
    if failure:
        warn(str(failure))
    [(name, table)] = said["tables"].items()
    outline = json.loads((Path(output) / outline_path(name)).read_text())
    return read_table(Path(table), outline["text_columns"])


def audit(path: Name, full: bool = False) -> dict[str, Any]:
    """Returns the JSON of `quadrat audit` on a file or a results folder. Look at its `passed`."""
    return _command("audit", Path(path).absolute(), *(["--full"] if full else []))[0]


def _command(name: str, *words: Name) -> tuple[dict[str, Any], Error | None]:
    """Returns its JSON, and its failure if it has one. Without JSON it raises that."""
    last = ""
    with (
        tempfile.TemporaryFile() as printed,
        subprocess.Popen(
            [TOOLS / "quadrat", name, *words, "--json"],
            env=os.environ | {"QUADRAT_PYTHON": sys.executable},
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as process,
    ):
        try:
            for line in process.stderr or ():
                if line.startswith("note: "):
                    warn(line.removeprefix("note: ").rstrip())
                elif "planned jobs done" in line:
                    print(line, end="", file=sys.stderr)
                else:
                    last = line.rstrip().removeprefix(f"quadrat {name}: ")
        except BaseException:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
        kind = InputError if process.wait() == InputError.status else Error
        printed.seek(0)
        if not (text := printed.read()):
            raise kind(last)
    return json.loads(text), kind(last) if process.returncode else None
