"""A search in several channels, and for several queries."""

import numpy as np
import pytest
from forging import adding, change

ROWS = np.round(np.random.RandomState(3).normal(size=(300, 3)).cumsum(axis=0), 3)
PATTERN = np.round(np.random.RandomState(4).normal(size=(20, 3)).cumsum(axis=0), 3)


def save(quadrat, name, rows, header="x,y,z"):
    np.savetxt(quadrat.folder / name, rows, delimiter=",", header=header, comments="")
    return name


def test_channels_are_warped_together_as_dtaidistance_does(quadrat):
    """These are from dtw_ndim.distance and warping_path of dtaidistance 2.5, with window=4."""
    save(quadrat, "s.csv", ROWS)
    save(quadrat, "q.csv", PATTERN[:, ::-1], "z,y,x")
    options = {"column": "x,y,z", "query": "q.csv", "band_samples": 3}
    raw = quadrat("dtw", "s.csv", "--raw", output="r.h5", **options)
    assert (raw["best_start"], raw["best_distance"]) == (0, pytest.approx(26.95035996))
    assert len(quadrat.dataset("r.h5", "path")) == 23
    found = quadrat("dtw", "s.csv", **options)
    assert (found["best_start"], found["best_distance"]) == (133, pytest.approx(6.542330827))


def test_queries_come_as_flags_a_pattern_rows_or_pieces(quadrat):
    series = ROWS[:, 0]
    quadrat.write("s.txt", series)
    pieces = [series[30:50] + 1, series[100:120] + 1, series[200:240] + 1]
    for number, piece in enumerate(pieces):
        quadrat.write(f"q{number}.txt", piece)
    padded = [np.pad(piece, (0, 40 - len(piece)), constant_values=np.nan) for piece in pieces]
    np.savetxt(quadrat.folder / "rows.csv", padded, delimiter=",")
    quadrat.write("pieces.txt", np.concatenate(pieces[:2]))

    def search(*words):
        matches = quadrat("dtw", *words, "s.txt", band=0.1, top=3)["matches"]
        return sorted(
            (match["query"], match["start"]) for match in matches if match["distance"] < 1e-6
        )

    expected = [(0, 30), (1, 100), (2, 200)]
    assert search("--query", "q0.txt", "--query", "q1.txt", "--query", "q2.txt") == expected
    assert search("--query", "q?.txt") == expected
    assert search("--query", "rows.csv", "--query-per-row") == expected
    assert search("--query", "pieces.txt", "--split-query", 20) == expected[:2]
    assert "no file matches" in quadrat.refusal("dtw", "s.txt", query="z*.txt", band=0)
    assert "do not divide" in quadrat.refusal(
        "dtw", "s.txt", query="q2.txt", split_query=30, band=0
    )


def test_every_match_has_its_path_also_from_shards(quadrat):
    quadrat("ingest", save(quadrat, "s.csv", ROWS), "--all-columns", output="s.h5")
    queries = [PATTERN, PATTERN[:12]]
    for number, query in enumerate(queries):
        save(quadrat, f"q{number}.csv", query)
        quadrat("ingest", f"q{number}.csv", "--all-columns", output=f"q{number}.h5")
    options = {"query": "q?.h5", "band": 0.2, "top": 8, "raw": True}
    parts = [f"part-{index}.h5" for index in range(4)]
    for index, part in enumerate(parts):
        quadrat("dtw-search", "s.h5", shard=f"{index}/4", output=part, **options)
    matches = quadrat("merge", *parts, output="merged.h5")["matches"]
    quadrat("dtw", "s.h5", "--all-columns", output="whole.h5", **options)
    assert quadrat("diff", "whole.h5", "merged.h5")["same"]
    cells, offsets = (quadrat.dataset("merged.h5", name) for name in ("path_cells", "path_offsets"))
    for match, path in zip(matches, np.split(cells, offsets[1:-1]), strict=True):
        gaps = ROWS[match["start"] + path[:, 0]] - queries[match["query"]][path[:, 1]]
        assert np.linalg.norm(gaps) * (20 / match["length"]) ** 0.5 == pytest.approx(
            match["distance"]
        )
    assert quadrat("audit", "merged.h5")["passed"]
    change(quadrat.folder / "whole.h5", "path_cells", adding((30, 0), 1))
    assert "path_cells" in quadrat.start("audit", "whole.h5").stderr


def test_the_suggested_threshold_separates_the_copies_from_the_rest(quadrat):
    random = np.random.default_rng(0)
    series, pattern = random.normal(size=3000), random.normal(size=50)
    for start in range(100, 3000, 500):
        series[start : start + 50] = pattern + 0.1 * random.normal(size=50)
    options = {"query": quadrat.write("q.txt", pattern), "band": 0.05}
    found = quadrat("dtw", quadrat.write("s.txt", series), top=20, **options)
    assert found["matches_before_jump"] == 6
    assert quadrat("dtw", "s.txt", threshold=found["suggested_threshold"], **options)["found"] == 6
