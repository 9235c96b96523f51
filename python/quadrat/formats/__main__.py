"""The executables convert a file here: python quadrat/formats FORMAT FILE NAME TARGET.

The last line that it prints is the form of TARGET, or with the status 2 the reason for a refusal.
"""

import os
import sys
import warnings
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[2])

from quadrat.base.errors import InputError  # noqa: E402
from quadrat.base.project import require_modules  # noqa: E402


def main(kind: str, path: str, name: str, target: str) -> int:
    # The folder for temporary files is everyone's.
    os.umask(0o077)
    warnings.simplefilter("ignore")
    try:
        require_modules("This format", "numpy")
        from quadrat.formats.readers import READERS

        with Path(target).open("x+b") as file:
            print(READERS[kind](Path(path), name, file))
    except (InputError, ModuleNotFoundError) as error:
        cause = str(error)
    except Exception as error:  # each library has its own for a damaged file
        cause = f"cannot be read ({error}); if it is damaged, save or copy it again"
    else:
        return 0
    print(f"{path}: {' '.join(cause.splitlines())}")
    return InputError.status


sys.exit(main(*sys.argv[1:]))
