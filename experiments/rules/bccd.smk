use rule ingest as bccd_score with:
    wildcard_constraints:
        tool="bccd-score",


use rule ingest as bccd_infer with:
    wildcard_constraints:
        tool="bccd-infer",


use rule ingest as one_step_bccd with:
    wildcard_constraints:
        tool="bccd",
