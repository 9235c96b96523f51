"""The `quadrat` that pip puts on the PATH: it starts the real one, and tells it of this Python."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    os.environ["QUADRAT_PYTHON"] = os.environ.get("QUADRAT_PYTHON") or sys.executable
    # Python ignores these, and a program that it starts would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    command = str(Path(__file__).parent / "bin/quadrat")
    os.execv(command, [command, *sys.argv[1:]])


if __name__ == "__main__":
    main()
