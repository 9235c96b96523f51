"""The `quadrat` executable hands over to Python here: python quadrat/cli TOOLS COMMAND ..."""

import os
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])
os.environ["QUADRAT_TOOLS"] = sys.argv[1]

from quadrat.base.project import require_packages  # noqa: E402

require_packages(f"quadrat {sys.argv[2]}")

from quadrat.cli.commands import main  # noqa: E402

sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
