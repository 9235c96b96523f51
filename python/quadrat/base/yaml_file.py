"""A YAML file that is checked against a schema, and can say on which line a value stands."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, SequenceNode

from quadrat.base.errors import InputError, suggest
from quadrat.base.files import read_text

# The keys and list positions that lead to a value.
Place = tuple[str | int, ...]

MAX_BYTES = 1 << 20
MAX_DEPTH = 20
# Aliases let a small file stand for a huge one.
MAX_VALUES = 1_000_000


_WORDS_FOR_TYPES = {
    "integer": "a whole number",
    "number": "a number, without quotes and with a decimal point",
    "string": "text, in quotes if it looks like a number",
    "boolean": "true or false",
    "array": "a list such as [a, b]",
    "object": "keys with values, such as {key: value}",
}
_WORDS_FOR_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
}


def _advice(failure: ValidationError) -> str:
    rule: Any = failure.schema
    wanted: Any = failure.validator_value
    if failure.validator in _WORDS_FOR_BOUNDS:
        return f"give {_WORDS_FOR_BOUNDS[str(failure.validator)]} {wanted}"
    if "description" in rule:
        return f"give {rule['description']}"
    if failure.validator == "type":
        types = [wanted] if isinstance(wanted, str) else wanted
        return "give " + " or ".join(_WORDS_FOR_TYPES[name] for name in types)
    return "add it" if failure.validator == "required" else "see docs/studies.md"


class YamlFile:
    """YAML 1.2, in which 1e-3 is a number and 10:30 is text."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text, self.content_bytes = read_text(path, MAX_BYTES)
        try:
            self.content: Any = YAML(typ="safe", pure=True).load(self._text)
        except MarkedYAMLError as error:
            line = error.problem_mark.line + 1
            raise InputError(f"{path}: line {line}: {error.problem}; correct the YAML") from error
        except (YAMLError, RecursionError, ValueError, TypeError) as error:
            raise InputError(f"{path}: is no valid YAML, or is nested too deeply") from error
        self._check_plain()

    def error(self, place: Place, complaint: str) -> InputError:
        return InputError(f"{self.path}: line {self._line(place)}: {complaint}")

    @contextmanager
    def with_error_context(self, place: Place, prefix: str = "") -> Iterator[None]:
        """Gives any InputError the file and the line."""
        try:
            yield
        except InputError as error:
            raise self.error(place, f"{prefix}{error}") from error

    def validate(self, schema: Mapping[str, Any], value: Any, place: Place = ()) -> None:
        """Checks a value that stands at `place`."""
        failures = list(Draft202012Validator(schema).iter_errors(value))
        # A misspelt key also shows as a missing one; the misspelling is the cause.
        misspelt = [failure for failure in failures if failure.validator == "additionalProperties"]
        if failure := best_match(misspelt or failures):
            raise self._explain(failure, (*place, *failure.absolute_path))

    def _explain(self, failure: ValidationError, place: Place) -> InputError:
        schema: Any = failure.schema
        found: Any = failure.instance
        if failure.validator == "additionalProperties":
            key = next(key for key in found if key not in schema["properties"])
            return self.error(
                (*place, key), f"unknown key '{key}'; {suggest(key, schema['properties'])}"
            )
        name = next((step for step in reversed(place) if isinstance(step, str)), "the file")
        if failure.validator == "enum":
            advice = suggest(str(found), map(str, schema["enum"]))
            return self.error(place, f"{name}: {found!r} is unknown; {advice}")
        return self.error(place, f"{name}: {failure.message[-200:]}; {_advice(failure)}")

    def _check_plain(self) -> None:
        pending: list[tuple[Place, Any]] = [((), self.content)]
        seen = 0
        while pending:
            place, value = pending.pop()
            seen += 1
            if len(place) > MAX_DEPTH or seen > MAX_VALUES:
                raise InputError(
                    f"{self.path}: has over {MAX_DEPTH} levels or {MAX_VALUES} values; simplify it"
                )
            if isinstance(value, dict):
                if not all(isinstance(key, str) for key in value):
                    raise self.error(place, "a key is not text; put it in quotes")
                pending += [((*place, key), item) for key, item in value.items()]
            elif isinstance(value, list):
                pending += [((*place, index), item) for index, item in enumerate(value)]
            elif isinstance(value, float) and not math.isfinite(value):
                raise self.error(place, f"{value} is not finite; give a number")

    def _line(self, place: Place) -> int:
        """Returns the line of the value, or of what the file spells out nearest around it."""
        node = YAML(typ="safe", pure=True).compose(self._text)
        line: int = 0 if node is None else node.start_mark.line
        for step in place:
            if isinstance(node, MappingNode):
                entry = next((pair for pair in node.value if pair[0].value == step), None)
                if entry is None:
                    break
                line, node = entry[0].start_mark.line, entry[1]
            elif isinstance(node, SequenceNode) and isinstance(step, int):
                node = node.value[step]
                line = node.start_mark.line
        return line + 1
