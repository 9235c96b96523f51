use rule ingest as embed with:
    wildcard_constraints:
        tool="embed",


use rule ingest as build_submatrix with:
    wildcard_constraints:
        tool="build-submatrix",


use rule ingest as detect_lines with:
    wildcard_constraints:
        tool="detect-lines",


use rule ingest as recombine with:
    wildcard_constraints:
        tool="recombine",


use rule ingest as one_step_rqa with:
    wildcard_constraints:
        tool="rqa",
