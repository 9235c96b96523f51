"""Each row beside the fastest other tool on the same problem: its speed, and its answer."""

from experiments.table_steps.rows import Row, grouped, measured, middle

COLUMNS = ("implementation", "speedup", "answer_gap")

# The first of these that a row has stands for its answer. BCCD and FCI have none in common.
_ANSWERS = ("TT", "profile_sum", "best_distance")
_PROBLEM = ("generator", "dimension", "window", "band", "variables", "length")


def apply(rows: list[Row]) -> list[Row]:
    for row in rows:
        row["implementation"] = row.get("peer") or row.get("driver") or _our_name(row)
    for problem in grouped(measured(rows), *_PROBLEM).values():
        ours = [row for row in problem if "driver" not in row]
        peers = grouped((row for row in problem if "driver" in row), "driver").values()
        # A causal graph counts from the file on, since the correlations are most of a small one.
        time = "total_seconds" if "edge_count" in problem[0] else "seconds"
        answer = next((column for column in _ANSWERS if column in problem[0]), None)
        for row in problem:
            if peers:
                row["speedup"] = min(middle(peer, time) for peer in peers) / row[time]
            if ours and answer and "driver" in row:
                row["answer_gap"] = abs(row[answer] / ours[0][answer] - 1)
    return rows


def _our_name(row: Row) -> str:
    return f"Quadrat, float{row['precision']}" if "TT" in row else "Quadrat"
