"""What pyproject.toml says. It needs no package, so that it can tell which ones are absent."""

import re
import shlex
import sys
from importlib.util import find_spec
from typing import Any

from quadrat.base.paths import ROOT

_PACKAGES = {"PIL": "pillow", "python_calamine": "python-calamine", "ruamel": "ruamel.yaml"}


def project() -> dict[str, Any]:
    import tomllib  # here, since an older Python lacks it

    text = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    return dict(tomllib.loads(text)["project"])


def pip_command(*words: str) -> str:
    return shlex.join([sys.executable, "-m", "pip", "install", *words])


def require_packages(program: str) -> None:
    """After `cmake --install`, the Python may be any that is on the PATH."""
    otherwise = "set QUADRAT_PYTHON to another Python"
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"{program}: {sys.executable} is older than Python 3.11; {otherwise}")
    if absent := [wanted for wanted in project()["dependencies"] if not is_installed(wanted)]:
        command = pip_command(*absent)
        sys.exit(f"{program}: Python packages are missing; {otherwise}, or do: {command}")


def require_modules(purpose: str, *modules: str) -> None:
    """The analyses need only NumPy, so an installation may lack all else."""
    if absent := [_PACKAGES.get(name, name) for name in modules if not find_spec(name)]:
        command = pip_command(*absent)
        raise ModuleNotFoundError(f"{purpose} needs further packages; do: {command}")


def is_installed(requirement: str) -> bool:
    from importlib import metadata  # here, since it takes longer to load than a small analysis

    try:
        metadata.distribution(re.split(r"[<=>]", requirement)[0])
    except metadata.PackageNotFoundError:
        return False
    return True
