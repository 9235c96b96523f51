"""Prints the stubs of a module in quadrat.api, with the keywords and the help of its functions.

.venv/bin/python scripts/type_stubs.py analyses > python/quadrat/api/analyses.pyi
"""

import importlib
import inspect
import sys
import textwrap

MODULES = ("analyses", "reading")
_IMPORTS = {
    "analyses": (
        "from quadrat.api.results import BccdResult, ConsensusResult, DtwResult, MpResult, "
        "RegimesResult, Result, RqaResult"
    ),
    "reading": "import pandas as pd",
}


def stubs(name: str) -> str:
    module = importlib.import_module(f"quadrat.api.{name}")
    parts = [
        "# scripts/type_stubs.py writes this file.",
        "from typing import Any, Literal\n",
        f"{_IMPORTS[name]}\n",
    ]
    for function in vars(module).values():
        if not inspect.isfunction(function) or function.__module__ != module.__name__:
            continue
        signature = inspect.signature(function)
        parts.append(f"def {function.__name__}(")
        for number, each in enumerate(signature.parameters.values()):
            parts += ["    *,"] if number == 1 else []
            default = "" if each.default is each.empty else " = None"
            parts.append(f"    {each.name}: {_name_of(each.annotation)}{default},")
        parts.append(f") -> {_name_of(signature.return_annotation)}:")
        parts.append(textwrap.indent(f'"""{function.__doc__}\n"""\n', "    "))
    return "\n".join(parts)


def _name_of(annotation: str | type) -> str:
    return annotation if isinstance(annotation, str) else annotation.__name__


if __name__ == "__main__":
    print(stubs(sys.argv[1]), end="")
