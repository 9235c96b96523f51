"""Each row beside the fastest other tool on the same problem: its speed, and its answer."""

from quadrat.tables.steps.rows import Row, grouped, measured, middle, peer_name

COLUMNS = ("implementation", "workload", "fastest_peer", "speedup", "answer_gap")

# The first of these that a row has stands for its answer. BCCD and FCI have none in common.
_ANSWERS = ("TT", "profile_sum", "best_distance")
_PROBLEM = ("generator", "dimension", "window", "band", "variables", "length", "raw", "neighbours")


def apply(rows: list[Row]) -> list[Row]:
    for row in rows:
        row["implementation"] = peer_name(row) or _our_name(row)
    for problem in grouped(measured(rows), *_PROBLEM).values():
        ours = [row for row in problem if "driver" not in row]
        peers = grouped((row for row in problem if "driver" in row), "driver").values()
        # A causal graph counts from the file on, since the correlations are most of a small one.
        time = "total_seconds" if "edge_count" in problem[0] else "seconds"
        answer = next((column for column in _ANSWERS if column in problem[0]), None)
        fastest = min(
            ((middle(peer, time), peer[0]["implementation"]) for peer in peers), default=None
        )
        for row in problem:
            row["workload"] = _workload(row)
            if fastest:
                row |= {"fastest_peer": fastest[1], "speedup": fastest[0] / row[time]}
            if ours and answer and "driver" in row:
                row["answer_gap"] = abs(row[answer] / ours[0][answer] - 1)
    return rows


def _workload(row: Row) -> str:
    key = next((key for key in _PROBLEM if key in row), None)
    parts = [
        "" if key is None else row[key] if key == "generator" else f"{key} {row[key]}",
        f"{row['columns']} channels" if row.get("columns", 1) > 1 else "",
        f"{row['neighbours']} neighbours" if "neighbours" in row else "",
        "raw" if row.get("raw") else "",
    ]
    return ", ".join(filter(None, parts))


def _our_name(row: Row) -> str:
    return f"Quadrat, float{row['precision']}" if "TT" in row else "Quadrat"
