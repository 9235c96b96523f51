use rule ingest as mp_tile with:
    wildcard_constraints:
        tool="mp-tile",


use rule ingest as one_step_mp with:
    wildcard_constraints:
        tool="mp",


use rule ingest as mp_mpi with:
    wildcard_constraints:
        tool="mp-mpi",
