"""STUMPY's other settings tune its own arithmetic, and have no meaning here."""

import sys
from types import ModuleType
from typing import Any

# The exclusion zone is the window over this, rounded up.
STUMPY_EXCL_ZONE_DENOM: float = 4
# STUMPY's own tests compare so many decimals.
STUMPY_TEST_PRECISION = 5


class _Settings(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("STUMPY_") and not hasattr(self, name):
            raise NotImplementedError(f"quadrat.stumpy does not support config.{name}")
        super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Settings
