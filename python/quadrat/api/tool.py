"""Turns the flags of a tool into keywords. Their defaults and bounds stay in C++."""

import inspect
import os
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import numpy as np

import quadrat._quadrat as native
from quadrat.api.engine import Stored, execute, warn
from quadrat.base.errors import InputError, suggest
from quadrat.formats.frames import Frame, frame_of

Function = TypeVar("Function", bound=Callable[..., Any])

_DATA = "An array, a list, a table of pandas, Polars or xarray, or the name of a file"
_PROGRESS = "Whether a long call shows a bar (default: in a notebook or a terminal)"
_QUERY = "The pattern to search for, or a name with * for several files"
_QUERIES = "Several patterns, as a list or as a dictionary by their names"
_TYPES = {
    "boolean": "bool",
    "integer": "int",
    "number": "float",
    "string": "str",
    "array": "list[Any]",
}


class Several(dict[str, Any]):
    """Holds the inputs of a flag that takes several, by the names that the result gives them."""

    def __init__(self, inputs: Mapping[Any, Any] | Iterable[Any], title: str) -> None:
        if not isinstance(inputs, Mapping):
            inputs = {f"{title} {number}": one for number, one in enumerate(inputs)}
        super().__init__({str(name): one for name, one in inputs.items()})
        if not self or len(self) < len(inputs):
            raise InputError(f"give at least one {title}, and a name of its own to each")


@dataclass(frozen=True)
class Call:
    """It holds all that a tool needs, and so can run again."""

    tool: str
    flags: dict[str, Any]
    frames: dict[str, Frame]
    text: str
    progress: bool | None = None

    def run(self, warns: bool = True) -> Stored:
        stored = execute(self.tool, self.flags, self.frames, self.text, self.progress)
        for note in stored["provenance"]["facts"].get("notes", "").splitlines() if warns else ():
            warn(note)
        return stored


@cache
def flags_of(tool: str) -> dict[str, dict[str, Any]]:
    """Returns them by their keywords. The file that a command takes first is `data`."""
    flags = native.describe(tool)["flags"]
    return {
        flag["name"][2:].replace("-", "_") if flag["name"][0] == "-" else "data": flag
        for flag in flags
    }


def prepare(tool: str, data: Any, keywords: Mapping[str, Any]) -> Call:
    known, function = flags_of(tool), f"quadrat.{tool.replace('-', '_')}"
    given = {"data": data} | {key: value for key, value in keywords.items() if value is not None}
    progress = given.pop("progress", None)
    for key in given.keys() - known:
        raise TypeError(f"{function}() has no keyword '{key}'; {suggest(key, known)}")
    for key in _required(tool) - given.keys():
        raise TypeError(f"{function}() needs the keyword '{key}'")
    flags: dict[str, Any] = {}
    frames: dict[str, Frame] = {}
    words = []
    for key, value in given.items():
        flag = known[key]
        if not flag["names_input"]:
            flags[flag["name"]] = _value_of_flag(value, flag["schema"])
        elif isinstance(value, Several):
            flags[flag["name"]] = [_name_of(one, name, frames) for name, one in value.items()]
        else:
            title = f"the {key}" if key in ("data", "query") else f"the {key} series"
            name = _name_of(value, title, frames)
            flags[flag["name"]] = [name] if flag["is_repeated"] and name in frames else name
        is_in_memory = flag["names_input"] and not isinstance(value, str | os.PathLike)
        words.append(f"{key}=..." if is_in_memory else f"{key}={value!r}")
    return Call(tool, flags, frames, f"{function}({', '.join(words)})", progress)


def with_keywords(function: Function) -> Function:
    """Gives it the signature and the help of the tool of its name."""
    tool = function.__name__.replace("_", "-")
    known = {key: flag for key, flag in flags_of(tool).items() if key != "data"}
    if "query" in known:
        known["query"] = known["query"] | {"is_required": False, "help": _QUERY}
        known["queries"] = {"help": _QUERIES, "schema": {}, "names_input": True}
    if "extend" in known:
        known["extend"] = known["extend"] | {"schema": {}, "names_input": True}
    known["progress"] = {"help": _PROGRESS, "schema": {"type": "boolean"}}
    plain = inspect.signature(function)
    parameters, entries = (
        [plain.parameters["data"].replace(annotation="Any")],
        [f"data\n    {_DATA}"],
    )
    for key, flag in known.items():
        default, kind = inspect.Parameter.empty, _annotation(flag)
        if not flag.get("is_required"):
            default, kind = None, f"{kind} | None"  # type: ignore[assignment]
        parameters.append(
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        )
        text = re.sub(r"--([a-z-]+)", lambda name: f"`{name[1].replace('-', '_')}`", flag["help"])
        entries.append(
            f"{key} : {_annotation(flag)}\n"
            + textwrap.indent(textwrap.fill(text.replace("FILE", "`data`"), 88), "    ")
        )
    function.__signature__ = plain.replace(parameters=parameters)  # type: ignore[attr-defined]
    function.__doc__ = "\n".join(
        [inspect.getdoc(function) or "", "", "Parameters", "-" * 10, *entries]
    )
    return function


def _name_of(value: Any, title: str, frames: dict[str, Frame]) -> str:
    """Returns the name of a file, or the title under which it has added a table to the frames."""
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    try:
        frames[title] = frame_of(value)
    except InputError as error:
        raise InputError(f"{title}: {error}") from None
    return title


@cache
def _required(tool: str) -> set[str]:
    return {key for key, flag in flags_of(tool).items() if flag["is_required"]}


def _annotation(flag: Mapping[str, Any]) -> str:
    schema = flag["schema"]
    if "enum" in schema:
        return "bool" if schema["enum"] == ["yes", "no"] else f"Literal{schema['enum']}"
    if not schema:
        return "Any" if flag["names_input"] else "str | slice | tuple[int | None, int | None]"
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return " | ".join(_TYPES[kind] for kind in kinds)


def _value_of_flag(value: Any, schema: Mapping[str, Any]) -> Any:
    """Returns the text of a command line. A list of names stays one, since they may have commas."""
    if isinstance(value, np.generic) or getattr(value, "shape", None) == ():
        value = value.item()
    if schema.get("type") == "boolean" and not isinstance(value, str):
        return bool(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, slice | range) and value.step in (None, 1):
        value = (value.start, value.stop)
    elif isinstance(value, os.PathLike):
        value = os.fspath(value)
    elif isinstance(value, Iterable) and not isinstance(value, str) and schema:
        members = list(value)
        # These are tiers.
        if any(isinstance(member, list | set) for member in members):
            return ";".join(_value_of_flag(member, schema) for member in members)
        items = list(map(_text, members))
        return items if "items" in schema else ",".join(items)
    return _text(value)


def _text(value: Any) -> str:
    """A pair is a range of rows, or a cause and its effect."""
    if isinstance(value, tuple):
        return ":".join("" if end is None else str(end) for end in value)
    return str(value)
