"""The entry point of the commands in Python: python experiments TOOLS COMMAND ..."""

import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from experiments.project import require_packages  # noqa: E402

require_packages(f"quadrat {sys.argv[2]}")

from experiments.cli import main  # noqa: E402

sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
