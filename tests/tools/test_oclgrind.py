import subprocess

import pytest
from driving import BUILD

pytestmark = pytest.mark.full


@pytest.mark.parametrize(
    ("program", "tests"),
    [
        ("rqa_test", ["*Manual", "*ACrowdedTile*", "*AJointMatrix*"]),
        ("mp_test", ["*AroundASpike", "*PairedBands*"]),
        ("dtw_test", ["*SmallCases*", "*FlatWindows*", "*ABandTooWide*", "*AsAWhole"]),
        ("bccd_test", ["*SixKnownGraphs", "*ThesisDesigns*"]),
    ],
)
def test_no_kernel_has_a_race_or_an_overrun(tmp_path, program, tests):
    log = tmp_path / "oclgrind.log"
    # Oclgrind cannot follow all of optimised code, and exits with 0 whatever it finds.
    checks = (
        "--build-options",
        "-cl-opt-disable",
        "--data-races",
        "--uninitialized",
        "--check-api",
        "--log",
        log,
    )
    chosen = "--gtest_filter=" + ":".join(f"{test}/opencl*" for test in tests)
    done = subprocess.run(
        ["oclgrind", *checks, BUILD / "tests" / program, chosen],
        capture_output=True,
        text=True,
        check=True,
    )
    assert f"[  PASSED  ] {len(tests)} tests" in done.stdout
    assert log.read_text() == ""
