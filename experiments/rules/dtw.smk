use rule ingest as dtw_search with:
    wildcard_constraints:
        tool="dtw-search",


use rule ingest as one_step_dtw with:
    wildcard_constraints:
        tool="dtw",
