import json
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppiscope import api
from ppiscope.data.export import text
from ppiscope.data.export.graphml import write_graphml
from ppiscope.data.export.table import Column
from support import build_from, gaf_text, graph_of, parse_tsv

AWKWARD = ["ARG5,6", "IMP2'", "MF(ALPHA)1", "l(2)gl", "nan", "NA", "<b>&amp;"]


def test_graphml_reads_back_with_types_names_and_settings(small, tmp_path):
    association = api.associate(small, "SEC5", api.Blend(threshold=5))
    graph = nx.read_graphml(association.save(tmp_path / "out.graphml"))
    best = association.partners[0]
    assert graph.nodes[best.protein.id]["score"] == best.score
    assert (graph.nodes["YDR166C"]["name"], graph.nodes["YDR166C"]["query"]) == ("SEC5", True)
    assert len(graph) == association.count + 1
    assert all(type(weight) is float for *_, weight in graph.edges(data="weight"))
    assert "similarity" not in graph.edges["YAL015C", "YDR166C"]  # undefined, not zero
    assert (graph.graph["threshold"], graph.graph["method"]) == (5, "blend")
    assert len(json.loads(graph.graph["sources"])[0]["sha256"]) == 64


def test_graphml_takes_numpy_numbers_lists_and_control_characters(tmp_path):
    graph = graph_of(
        {"a\x01": {"n": np.int64(2), "x": np.float32(0.5), "l": ["p", "q"], "u": np.nan}}
    )
    write_graphml(tmp_path / "g.graphml", graph, {"settings": {"none": None}}, False)
    assert dict(nx.read_graphml(tmp_path / "g.graphml").nodes) == {
        "a ": {"label": "a ", "n": 2, "x": 0.5, "l": "p|q"}
    }


def test_awkward_names_survive_search_and_every_export(tmp_path):
    dataset = build_from(tmp_path, "".join(f"CDC5\t{name}\n" for name in AWKWARD))
    association = api.associate(dataset, "CDC5", api.Blend(threshold=0))
    assert [api.search(dataset, name)[0].protein.id for name in AWKWARD] == AWKWARD
    assert {row["id"] for row in parse_tsv(association.save("a.tsv").read_text())} == set(AWKWARD)
    assert {row["id"] for row in json.loads(association.save("a.json").read_text())["rows"]} == set(
        AWKWARD
    )
    assert set(nx.read_graphml(association.save("a.graphml"))) == {"CDC5", *AWKWARD}
    assert {node.text for node in ElementTree.parse(association.save("a.svg")).iter()} >= set(
        AWKWARD
    )


def test_a_saved_tsv_keeps_formulas_as_text_and_standard_output_is_verbatim(tmp_path, cli):
    names = ["=1+1", "+A1", "-A1", "@SUM(A1)"]
    dataset = build_from(tmp_path, "".join(f'CDC5,"{name}"\n' for name in [*names, "a\tb"]))
    rows = parse_tsv(api.associate(dataset, "CDC5").save("a.tsv").read_text())
    assert {row["id"] for row in rows} == {*(f"'{name}" for name in names), "a b"}
    assert {
        row["id"] for row in parse_tsv(cli("associate", "CDC5", db=dataset.path).stdout)
    } >= set(names)


def test_escape_codes_in_a_name_are_made_harmless(tmp_path, cli):
    dataset = build_from(
        tmp_path, "CDC5\tX\x1b[2J\n", gaf=gaf_text().replace("CDC5 protein", "\x1b]0;x\x07")
    )
    for words in (["associate", "CDC5"], ["search", "cdc5"], ["info"], ["associate", "X\x1b[2K"]):
        assert "\x1b" not in cli(*words, db=dataset.path, color=True).output


def test_a_tsv_has_its_record_beside_it_and_replaces_nothing(small, tmp_path):
    association = api.associate(small, "CDC5")
    association.save("a.tsv")
    record = json.loads((tmp_path / "a.tsv.json").read_text())
    assert (
        record["settings"]["measure"] == "icnd"
        and record["dataset_checksum"] == small.manifest.checksum
    )
    (tmp_path / "a.tsv").unlink()
    with pytest.raises(api.PpiscopeError, match=r"a\.tsv\.json already exists"):
        association.save("a.tsv")
    assert not (tmp_path / "a.tsv").exists()


CELLS = {
    str: st.text("ab=+-@'\" \t\né"),
    float: st.floats(),
    int: st.integers(),
    bool: st.booleans(),
    list: st.lists(st.text("ab=")),
}


@given(st.data(), st.sampled_from(list(CELLS)))
def test_a_column_is_written_as_its_cells_are_one_by_one(data, kind):
    values = data.draw(st.lists(st.none() | CELLS[kind], min_size=1))
    column = Column("x", kind, lambda value: value)
    one_by_one = [text._spreadsheet_text(column.cell(value)) for value in values]
    assert text._texts(column.cells(values), for_spreadsheet=True) == one_by_one
