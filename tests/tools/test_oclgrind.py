import os
import subprocess

import pytest
from driving import BUILD

pytestmark = pytest.mark.full


@pytest.fixture
def keeping_buffers(tmp_path):
    """A launcher under which no buffer is released.

    Oclgrind would give its number to the next one, and take all of that beyond the old size for
    uninitialised.
    """
    source = 'extern "C" int clReleaseMemObject(void*) { return 0; }'
    library = tmp_path / "keep.so"
    compiler = [os.environ.get("CXX", "c++"), "-shared", "-fPIC", "-xc++", "-", "-o", library]
    subprocess.run(compiler, input=source, text=True, check=True)
    return ["sh", "-c", 'LD_PRELOAD=$0:$LD_PRELOAD exec "$@"', library]


@pytest.mark.parametrize(
    ("program", "tests"),
    [
        (
            "rqa_test",
            [
                "*Manual",
                "*ACrowdedTile*",
                "*AJointMatrix*",
                "*OtherWorkGroups*",
                "*AllKernels*",
            ],
        ),
        ("rqa_test", ["*ASweepSmall*"]),
        ("mp_test", ["*AroundASpike", "*PairedBands*"]),
        ("mp_test", ["*.ASmallSeries*"]),
        ("mp_test", ["*ForASimulator"]),
        ("dtw_test", ["*SmallCases*", "*FlatWindows*", "*ABandTooWide*", "*ForASimulator"]),
        ("dtw_test", ["*AsAWhole"]),
        ("bccd_test", ["*SixKnownGraphs", "*ThesisDesigns*", "*SumsOfProducts*"]),
    ],
)
def test_no_kernel_has_a_race_or_an_overrun(tmp_path, keeping_buffers, program, tests):
    log = tmp_path / "oclgrind.log"
    # Oclgrind cannot follow all of optimised code, and exits with 0 whatever it finds.
    checks = (
        "--build-options",
        "-cl-opt-disable",
        "--data-races",
        # With this check Oclgrind itself crashes on the sweep of RQA and on the two screens.
        *(
            ()
            if {"*ASweepSmall*", "*SmallCases*", "*.ASmallSeries*"} & {*tests}
            else ("--uninitialized",)
        ),
        "--check-api",
        "--log",
        log,
    )
    chosen = "--gtest_filter=" + ":".join(f"{test}/opencl*" for test in tests)
    done = subprocess.run(
        ["oclgrind", *checks, *keeping_buffers, BUILD / "tests" / program, chosen],
        capture_output=True,
        text=True,
        check=True,
    )
    assert f"[  PASSED  ] {len(tests)} test" in done.stdout
    assert log.read_text() == ""
