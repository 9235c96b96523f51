"""Asks the core about its parameters and costs, so that nothing here repeats them."""

import json
import subprocess
from collections.abc import Mapping
from functools import cache
from typing import Any

from quadrat.base.errors import Error, InputError
from quadrat.base.paths import TOOLS


class _Core:
    """One process of tools/describe.cpp answers all questions, and ends when this one does."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [TOOLS / "describe"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.description = self.ask("")

    def ask(self, line: str) -> dict[str, Any]:
        assert self._process.stdin
        assert self._process.stdout
        print(line, end="", file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline()):
            raise Error(f"{TOOLS / 'describe'} has ended; build or install Quadrat again")
        return dict(json.loads(answer))


_core = cache(_Core)


def has_kd_tree() -> bool:
    return bool(_core().description["has_kd_tree"])


@cache
def flags(*tables: str) -> dict[str, dict[str, Any]]:
    """Returns the `schema`, the `stages` and `is_execution` of each flag in these tables."""
    return {flag: rule for table in tables for flag, rule in _core().description[table].items()}


@cache
def flags_of_stage(analysis: str, stage: str) -> tuple[str, ...]:
    return tuple(key for key, rule in flags(analysis, "device").items() if stage in rule["stages"])


def estimate(analysis: str, settings: Mapping[str, Any], **size: int) -> dict[str, Any]:
    """Returns the `seconds` and `memory_bytes` of a point, and its `parameters` with defaults."""
    known = flags(analysis)
    given = {key.replace("-", "_"): value for key, value in settings.items() if key in known}
    answer = _core().ask(json.dumps({"analysis": analysis, "parameters": given, **size}) + "\n")
    if "error" in answer:
        raise InputError(answer["error"])
    if settings.get("device") == "reference":
        answer["seconds"] = answer["reference_seconds"]
    return answer
