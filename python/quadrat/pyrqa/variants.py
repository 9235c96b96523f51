"""PyRQA has a module for each of its kernels. They change no answer, so all are one class."""

import sys
from collections.abc import Callable
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class Variant:
    """It may be handed to a computation, which leaves it aside."""


def _variant_named(name: str) -> type[Variant]:
    if name.startswith(("Column", "Row")):
        return Variant
    raise AttributeError(name)


class _Modules(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name.startswith(f"{__name__}.") else None

    def exec_module(self, module: ModuleType) -> None:
        lookup: dict[str, Callable[[str], Any]] = {"__getattr__": _variant_named}
        vars(module).update(lookup)


__path__: list[str] = []
sys.meta_path.append(_Modules())
