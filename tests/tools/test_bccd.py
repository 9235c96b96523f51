import json

import h5py
import networkx as nx
import numpy as np
import pytest
from driving import ROOT, all_devices

FIXTURES = ROOT / "tests/fixtures/format-1"
Y_GRAPH = [("a", "o->", "c"), ("b", "o->", "c"), ("c", "-->", "d")]


def y_structure(rows=2000):
    """With exactly the correlations of the model."""
    noise = np.random.default_rng(0).normal(size=(rows, 4))
    a, b, c, d = np.linalg.qr(noise - noise.mean(axis=0)).Q.T * np.sqrt(rows)
    return np.column_stack([a, b, a + b + c, a + b + c + d])


def table(quadrat, values, header="a,b,c,d", name="t.csv"):
    return quadrat.write(name, [header, *(",".join(map(str, row)) for row in values)])


def graph(result):
    return [(edge["from"], edge["marks"], edge["to"]) for edge in result["edges"]]


@pytest.mark.parametrize("device", all_devices())
def test_the_pipeline_gives_the_one_step_result(quadrat, device):
    whole = quadrat("bccd", table(quadrat, y_structure()), device=device)
    assert graph(whole) == Y_GRAPH
    quadrat("ingest", "t.csv", "--all-columns", output="t.h5")
    quadrat("bccd-score", "t.h5", device=device, output="s.h5")
    assert quadrat("bccd-infer", "s.h5")["digest"] == whole["digest"]


@pytest.mark.parametrize("design", ["tuned", "published"])
def test_every_output_shows_the_same_graph(quadrat, design):
    names = {"dot": "g.dot", "adjacency": "a.csv", "statements": "s.csv", "output": "e.csv"}
    names |= {"graphml": "g.graphml", "tetrad": "g.txt"}
    found = quadrat(
        "bccd", table(quadrat, y_structure()[:, ::-1], "d,c,b,a"), design=design, **names
    )
    assert graph(found) == Y_GRAPH[::-1]
    edges = quadrat.table("e.csv")
    assert graph({"edges": edges}) == graph(found)
    assert (edges[1]["from_reliability"], found["edges"][1]["from_reliability"]) == ("", None)
    assert (quadrat.folder / "a.csv").read_text().split() == [
        ",d,c,b,a",
        "d,0,3,0,0",
        "c,2,0,1,1",
        "b,0,2,0,0",
        "a,0,2,0,0",
    ]
    dot = (quadrat.folder / "g.dot").read_text()
    tail, head = (found["edges"][0][f"{end}_reliability"] for end in ("from", "to"))
    assert '"a" -> "c" [arrowtail=odot, arrowhead=normal, headlabel=' in dot
    assert (
        f'"d" [arrowtail=none, arrowhead=normal, taillabel="{tail:.2f}", headlabel="{head:.2f}"'
        in dot
    )
    assert (quadrat.folder / "g.txt").read_text() == (
        "Graph Nodes:\nd;c;b;a\n\nGraph Edges:\n1. c --> d\n2. b o-> c\n3. a o-> c\n"
    )
    read = nx.read_graphml(quadrat.folder / "g.graphml")
    assert list(read) == [*"dcba"]
    for edge in found["edges"]:
        wanted = {key: value for key, value in edge.items() if value is not None}
        assert read.edges[wanted.pop("from"), wanted.pop("to")] == wanted

    statements = quadrat.table("s.csv")
    probabilities = [round(float(row["probability"]), 12) for row in statements]
    assert probabilities == sorted(probabilities, reverse=True)
    [cause] = [row for row in statements if row["kind"] == "cause"]
    assert [cause[key] for key in ("a", "b", "accepted", "set_0", "set_3", "set_4")] == [
        *"cd1",
        *(("d", "a") if design == "published" else ("", "")),
        "",
    ]
    assert float(cause["probability"]) <= found["edges"][0]["from_reliability"] < 1


def test_a_table_of_edges_is_replaced_unless_the_user_has_added_a_column(quadrat):
    table(quadrat, y_structure(200))
    for resamples in (0, 2, 0):
        quadrat("bccd", "t.csv", bootstrap=resamples, output="e.csv")
    header = (quadrat.folder / "e.csv").read_text().splitlines()[0]
    quadrat.write("e.csv", [header + ",remark"])
    assert "--force" in quadrat.refusal("bccd", "t.csv", output="e.csv")


def test_names_stay_text(quadrat):
    table(quadrat, y_structure(), '=1+1,"b,x",ü\\,$d$')
    found = quadrat("bccd", "t.csv", dot="g.dot", output="e.csv")
    table(quadrat, y_structure(), '<a>,"b"" &",c;d,e f', name="x.csv")
    quadrat("bccd", "x.csv", graphml="g.graphml", tetrad="g.txt")
    assert list(nx.read_graphml(quadrat.folder / "g.graphml")) == ["<a>", 'b" &', "c;d", "e f"]
    assert "c_d --> e_f" in (quadrat.folder / "g.txt").read_text()
    assert graph(found)[0] == ("=1+1", "o->", "ü\\")
    assert [row["from"] for row in quadrat.table("e.csv")] == ["'=1+1", "b,x", "ü\\"]
    assert '"ü\\\\" -> "$d$"' in (quadrat.folder / "g.dot").read_text()
    quadrat("bccd", "t.csv", output="r.h5")
    assert quadrat.start("plot", "r.h5", output="f.svg").returncode == 0


@pytest.mark.parametrize(
    ("header", "row", "note"),
    [
        ("date,a,b,c,d", "2020-01-{0},{1}", "0 'date'"),
        ("a,b,c,d,time", "{1},12:{0}", "4 'time'"),
        ("id,a,b,c,d", "p{0},{1}", "0 'id'"),
        (",a,b,c,d", "{0},{1}", "label the rows (0)"),
        ("a,b,c,d,", "{1},", "(4)"),
    ],
)
def test_labels_of_the_rows_are_left_out_aloud(quadrat, header, row, note):
    values = y_structure()
    clean = quadrat("bccd", table(quadrat, values))
    rows = (row.format(i, ",".join(map(str, cells))) for i, cells in enumerate(values))
    done = quadrat.start("bccd", quadrat.write("x.csv", [header, *rows]), "--json")
    assert json.loads(done.stdout)["digest"] == clean["digest"]
    assert note in done.stderr


def test_other_forms_of_the_table(quadrat):
    values = y_structure()
    np.save(quadrat.folder / "t.npy", np.column_stack([values[:, 0] * 0, values]))
    assert graph(quadrat("bccd", "t.npy", drop_column=0))[2] == ("3", "-->", "4")
    wanted = quadrat("bccd", table(quadrat, values))
    for matrix in (np.corrcoef(values.T), np.cov(values.T) * 1e9):
        found = quadrat("bccd", table(quadrat, matrix), samples=len(values))
        assert graph(found) == Y_GRAPH
        assert found["edges"][2]["to_reliability"] == pytest.approx(
            wanted["edges"][2]["to_reliability"]
        )

    wanted = quadrat("bccd", table(quadrat, values), design="published")
    table(quadrat, [*values, [1, "NA", 2, 3]])
    done = quadrat.start("bccd", "t.csv", "--json", design="published")
    assert (json.loads(done.stdout)["edges"], done.returncode) == (wanted["edges"], 0)
    assert "1 of its 2001 rows" in done.stderr


def test_fewer_rows_than_variables_is_a_warning(quadrat):
    quadrat("generate", generator="linear-gaussian", variables=30, length=12, output="t.h5")
    done = quadrat.start("bccd", "t.h5", output="r.h5")
    assert (done.returncode, "warning: 12 rows" in done.stderr) == (0, True)
    assert np.isfinite(quadrat.dataset("r.h5", "no_edge")).all()


def test_no_edge_is_an_empty_graph(quadrat):
    found = quadrat("bccd", table(quadrat, y_structure()), column="a,b", output="r.h5")
    assert (found["edges"], found["edge_count"]) == ([], 0)
    assert quadrat.start("plot", "r.h5", output="f.png").returncode == 0


def test_knowledge_goes_first(quadrat):
    table(quadrat, y_structure())
    assert graph(quadrat("bccd", "t.csv", cause="A:c"))[0] == ("a", "-->", "c")
    found = quadrat("bccd", "t.csv", not_cause="*:d", design="published")
    assert (found["edges"][2]["marks"], found["edges"][2]["from_reliability"]) == ("<->", 1)
    assert found["rejected"] > 0


def test_a_knowledge_file_of_tetrad_says_what_the_flags_do(quadrat):
    table(quadrat, y_structure(), "x1,x2,c,d:e")
    lines = [
        "/knowledge",
        "addtemporal",
        "",
        "1* x*",
        "2 c",
        "3 d:e",
        "// A remark",
        "forbiddirect",
    ]
    lines += ["c x1", "", "requiredirect", "x1\tc", "forbiddengroup", "x1 x2", "d:e"]
    quadrat.write("k.txt", "\ufeff" + "\r\n".join(lines))
    found = quadrat("bccd", "t.csv", knowledge="k.txt", output="r.h5")
    flags = {"tiers": "x1,x2;c;*", "forbid": "x1:x2,x2:x1,c:x1,x1:3,x2:3", "require": "x1:c"}
    assert found["edges"] == quadrat("bccd", "t.csv", **flags)["edges"]
    assert graph(found) == [("x1", "-->", "c"), ("x2", "o->", "c"), ("c", "-->", "d:e")]
    assert found["parameters"]["forbid"] == "c:x1,x1:00003,x2:00003,x1:x2,x2:x1"
    assert quadrat.start("audit", "r.h5").returncode == 0
    quadrat.write("k.txt", ["requiredirect", "x1 y"])
    assert "k.txt: line 2" in quadrat.refusal("bccd", "t.csv", knowledge="k.txt")


def test_the_bootstrap_and_the_knowledge_go_through_the_pipeline(quadrat):
    values = y_structure(300)
    values[::7, 1] = np.nan
    whole = quadrat("bccd", table(quadrat, values), bootstrap=10, tiers="a;*", output="w.h5")
    quadrat("bccd-score", "t.csv", bootstrap=10, output="s.h5")
    assert quadrat("bccd-infer", "s.h5", tiers="a;*", output="r.h5")["digest"] == whole["digest"]
    for name in ("w.h5", "r.h5"):
        done = quadrat.start("audit", name, "--full")
        assert done.returncode == 0, done.stdout
    quadrat("bccd-infer", "s.h5", output="e.csv")
    assert list(quadrat.table("e.csv")[0])[-3:] == ["stability", "from_stability", "to_stability"]


@pytest.mark.parametrize("words", [("False", "True"), ("FALSE", "TRUE"), ("no", "yes"), ("m", "f")])
@pytest.mark.parametrize("column", [0, 3])
def test_two_words_are_a_binary_column(quadrat, words, column):
    rows = y_structure(400).tolist()
    for row in rows:
        row[column] = int(row[column] > 0)
    wanted = quadrat("bccd", table(quadrat, rows))
    for row in rows:
        row[column] = words[row[column]]
    found = quadrat("bccd", table(quadrat, rows))
    assert (found["variables"], found["edge_count"], found["edges"]) == (4, 3, wanted["edges"])


def test_only_causal_discovery_takes_categories_unasked(quadrat):
    table(quadrat, [[*row[:3], "ab"[int(row[3] > 0)]] for row in y_structure(200)])
    assert "text (3 'd')" in quadrat.refusal("rqa", "t.csv", "--all-columns", radius=1)
    quadrat("ingest", "t.csv", "--all-columns", "--code-text", output="t.h5")
    assert quadrat("bccd", "t.h5")["digest"] == quadrat("bccd", "t.csv")["digest"]
    assert quadrat.start("audit", "t.h5").returncode == 0


def test_a_column_of_many_categories_is_refused_even_as_the_first(quadrat):
    rows = [[f"town {number % 11}", *row] for number, row in enumerate(y_structure(100))]
    message = quadrat.refusal("bccd", table(quadrat, rows, "town,a,b,c,d"))
    assert "'town' is nominal" in message
    assert "--drop-column 0" in message


def test_a_table_of_booleans_alone_is_read(quadrat):
    found = quadrat("bccd", table(quadrat, y_structure() > 0))
    assert {(edge["from"], edge["to"]) for edge in found["edges"]} == {
        ("a", "c"),
        ("b", "c"),
        ("c", "d"),
    }


def test_generated_data_follows_a_given_network(quadrat):
    network = np.array([[2, 0, 0], [0.5, 1, -1], [0.3, 0, 0.25]])
    np.save(quadrat.folder / "n.npy", network)
    options = {"generator": "linear-gaussian", "network": "n.npy", "length": 50_000}
    quadrat("generate", variables=3, output="t.h5", **options)
    total = np.linalg.inv(np.eye(3) - network + np.diag(np.diag(network)))
    wanted = np.sort((total.T * np.diag(network) @ total).ravel())
    found = np.sort(np.cov(quadrat.dataset("t.h5", "values").T).ravel())
    np.testing.assert_allclose(found, wanted, atol=0.04)
    assert quadrat.start("audit", "t.h5").returncode == 0
    np.save(quadrat.folder / "n.npy", np.ones((3, 3)))
    assert "cycle" in quadrat.refusal("generate", variables=2, output="u.h5", **options)


def test_the_threshold_the_prior_and_the_size_count(quadrat):
    table(quadrat, y_structure())
    assert quadrat("bccd", "t.csv", max_size=2)["edge_count"] == 5
    assert quadrat("bccd", "t.csv", threshold=0.99, design="published")["edge_count"] == 6
    settings = ({"design": "published"}, {"alpha_w": 6}, {"alpha_w": 9.5}, {"prior_scale": 3})
    plain, same, *others = (quadrat("bccd", "t.csv", **each)["edges"] for each in settings)
    assert plain == same
    assert plain not in others


@pytest.mark.parametrize(
    ("header", "last", "flags", "parts"),
    [
        ("a,b,c,d,e", lambda row: 0.1, "", ("t.csv", "constant", "'e'")),
        ("a,b,c,d,e", lambda row: -3 * row[1], "", ("t.csv", "'b', 'e' are collinear")),
        ("a,b,c,d,e", lambda row: f"{row[0] + row[3]:.6f}", "", ("'a', 'd', 'e' are collinear",)),
        ("a,b,c,d,b", np.prod, "", ("t.csv", "several columns are named 'b'")),
        (
            "a,b,c,d,e",
            lambda row: f"id{row[0]}",
            "",
            ("t.csv", "categories (4 'e')", "--drop-column 4"),
        ),
        ("a,b,c,d,e", np.prod, "--tiers=a,b", ("--tiers", "two or more")),
        ("a,b,c,d,e", np.prod, "--tiers=a,b;b", ("--tiers", "twice")),
        ("a,b,c,d,e", np.prod, "--tiers=a;b --require=b:a", ("--require 'b:a'", "contradicts")),
        ("a,b,c,d,e", np.prod, "--forbid=*:a --require=b:a", ("--require 'b:a'", "contradicts")),
        ("a,b,c,d,e", np.prod, "--forbid=a:b --design=published", ("--not-cause",)),
        ("a,b,c,d,e", np.prod, "--bootstrap=5 --max-size=3", ("--bootstrap",)),
        ("a,b,c,d,e", np.prod, "--ordinal=x", ("--ordinal", "no column 'x'")),
        ("a,b,c,d,e", np.prod, "--knowledge=t.csv", ("t.csv: line 1", "sections")),
        ("a,b,c,d,e", np.prod, "--column=a", ("from 2 to",)),
        ("a,b,c,d,e", np.prod, "--column=a,b --drop-column=c", ("either",)),
        ("a,b,c,d,e", np.prod, "--rows=0:2", ("2 rows",)),
        ("a,b,c,d,e", np.prod, "--samples=100", ("no correlation matrix",)),
        ("a,b,c,d,e", np.prod, "--threshold=1", ("--threshold",)),
        ("a,b,c,d,e", np.prod, "--threshold=nan", ("--threshold",)),
        ("a,b,c,d,e", np.prod, "--alpha-w=4", ("more than 4",)),
        ("a,b,c,d,e", np.prod, "--precision=32", ("--design",)),
        ("a,b,c,d,e", np.prod, "--design=no-log", ("--device opencl",)),
        ("a,b,c,d,e", np.prod, "--cause=a:x", ("--cause 'a:x'", "no column 'x'")),
        ("a,b,c,d,e", np.prod, "--cause=a", ("CAUSE:EFFECT",)),
        ("a,b,c,d,e", np.prod, "--cause=a:b,b:c --not-cause=a:c", ("'a:c'", "contradicts")),
        ("a,b,c,d,e", np.prod, "--dot=t.csv", ("is an input",)),
        ("a,b,c,d,e", np.prod, "--dot=./r.h5", ("two outputs",)),
        ("a,b,c,d,e", np.prod, "--statements=no/s.csv", ("cannot be written",)),
    ],
)
def test_refusals(quadrat, header, last, flags, parts):
    table(quadrat, [[*row, last(row)] for row in y_structure(50)], header)
    message = quadrat.refusal("bccd", "t.csv", *flags.split(), output="r.h5")
    assert all(part in message for part in parts), message


@pytest.mark.parametrize(
    ("ab", "ba", "others", "flags", "part"),
    [
        (0.2, 0.2, 0.1, [], "--samples"),
        (0.2, 0.3, 0.1, ["--samples=9"], "'a', 'b'; give a full, symmetric"),
        (0.2, "NA", 0.1, ["--samples=9"], "'a', 'b'; give a full, symmetric"),
        (
            1.2,
            1.2,
            0.1,
            ["--samples=9"],
            "no data can have the correlations of the columns 'a', 'b';",
        ),
        (
            -0.9,
            -0.9,
            0.9,
            ["--samples=9"],
            "no data can have the correlations of the columns 'a', 'b', 'c'",
        ),
        (-0.9, -0.9, 0.9, ["--samples=3"], "no data can have"),
    ],
)
def test_a_bad_correlation_matrix_is_refused(quadrat, ab, ba, others, flags, part):
    table(quadrat, [[1, ab, others], [ba, 1, others], [others, others, 1]], "a,b,c")
    assert part in quadrat.refusal("bccd", "t.csv", *flags)


def test_too_dense_a_graph_is_refused_with_a_setting_that_helps(quadrat):
    np.save(quadrat.folder / "c.npy", 0.5 + 0.5 * np.eye(900))
    assert "--max-size 2" in quadrat.refusal("bccd", "c.npy", samples=10_000, design="published")
    assert (
        quadrat("bccd-score", "c.npy", samples=10_000, max_size=2, output="s.h5")["edge_count"]
        == 900 * 899 / 2
    )


def test_inference_takes_only_whole_scores(quadrat):
    quadrat("bccd", table(quadrat, y_structure()), output="r.h5")
    assert "bccd-score" in quadrat.refusal("bccd-infer", "r.h5")
    quadrat("bccd-score", "t.csv", output="s.h5")
    with h5py.File(quadrat.folder / "s.h5", "r+") as file:
        file["names"][0] = "x"
    assert "digest" in quadrat.refusal("bccd-infer", "s.h5")


def test_the_stored_run_of_eight_variables_gains_one_edge(quadrat, expected):
    """RUcausal searches other sets, so its skeleton differs in that."""
    case = json.loads((expected / "bccd.json").read_text())["cases"][1]
    np.save(quadrat.folder / "c.npy", case["correlation"])
    quadrat("bccd", "c.npy", samples=case["N"], design="published", output="r.h5")
    wanted = np.array([0, 3, 2, 1])[np.transpose(case["peer_pag"])]
    wanted[0, 6], wanted[6, 0] = 2, 1
    np.testing.assert_array_equal(quadrat.dataset("r.h5", "adjacency"), wanted)


def test_generated_data_follows_its_model(quadrat):
    options = {"generator": "linear-gaussian", "variables": 40, "hidden": 0.2, "length": 50_000}
    quadrat("generate", output="t.h5", **options)
    edges, weights = (quadrat.dataset("t.h5", f"model_{name}") for name in ("edges", "weights"))
    assert (edges.max(), 55 < len(edges) < 95) == (49, True)
    assert weights.min() < -0.9 < 0.3 <= np.abs(weights).min() < 0.9 < weights.max() <= 1
    direct = np.zeros((50, 50))
    direct[*edges.T] = weights
    total = np.linalg.inv(np.eye(50) - direct)[:, :40]
    deviations = np.sqrt((total**2).sum(axis=0))
    error = np.cov(quadrat.dataset("t.h5", "values").T) - total.T @ total
    assert np.abs(error / np.outer(deviations, deviations)).max() < 0.03


def test_stored_files_go_through_the_pipeline_to_the_stored_result(quadrat):
    def stored(name):
        return quadrat("inspect", FIXTURES / name)["digest"]

    options = {"generator": "linear-gaussian", "variables": 6, "hidden": 0.2, "length": 60}
    assert quadrat("generate", output="t.h5", **options)["digest"] == stored("series-model.h5")
    quadrat("bccd-score", "t.h5", design="published", output="s.h5")
    with h5py.File(FIXTURES / "bccd-scores.h5") as file:
        for name in (
            "correlation",
            "no_edge",
            "statement",
            "statement_probability",
            "statement_set",
        ):
            np.testing.assert_array_equal(quadrat.dataset("s.h5", name), file[name])
    quadrat("bccd-infer", FIXTURES / "bccd-scores.h5", not_cause="0:1", output="r.h5")
    assert quadrat("diff", "r.h5", FIXTURES / "bccd-result.h5", tolerance=0)["same"]
