"""Says where things are, in a checkout and in an installation."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# An installation has the Snakefile, the studies and the executables inside the package.
_IS_INSTALLED = (PACKAGE / "Snakefile").is_file()
ROOT = PACKAGE if _IS_INSTALLED else PACKAGE.parent.parent
CONFIGS = ROOT / "configs"
# The `quadrat` command sets the variable to the folder that it was started from.
TOOLS = Path(
    os.environ.get("QUADRAT_TOOLS") or ROOT / ("bin" if _IS_INSTALLED else "build/libexec")
)
