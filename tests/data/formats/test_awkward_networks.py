"""Networks whose cells, signs, species or format could give wrong edges."""

from pathlib import Path

import openpyxl
import pytest

from ppiscope import api
from ppiscope.data.formats.networks.edge_list import cited_papers
from ppiscope.data.names.baits import bait_name
from support import ORTHOLOGUES, build_from, edges_of, notes_of, write

STRING_HEADER = "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcoexpression\tcombined_score\n"
SIGNED = "source\ttarget\t{}\nCDC5\tTEM1\t0.9\nSEC3\tSEC5\t0.5\nCDC5\tSEC3\t-0.9\n"
POSITIVE = {("CDC5", "TEM1"): 0.9, ("SEC3", "SEC5"): 0.5}


@pytest.mark.parametrize(
    ("cell", "papers"),
    [
        ("12345678.0", ["12345678"]),
        ("12345678,00", ["12345678"]),
        ("123.0|456.0", ["123", "456"]),
        ("123,456", ["123", "456"]),
        ("1.2345678E7", ["12345678"]),
        ("1.23E+07", []),
        ("pubmed:123; 10.1000/a.0", ["123", "10.1000/a.0"]),
    ],
)
def test_a_paper_s_id_survives_being_saved_as_a_number(cell, papers):
    assert cited_papers(cell) == papers


def test_an_edge_gains_no_paper_from_a_decimal_point(tmp_path):
    dataset = build_from(tmp_path, "a,b,pubmed\nCDC5,TEM1,12345678.0\nCDC5,SEC3,\n")
    experiments = api.find_link(dataset, "CDC5", "TEM1").experiments
    assert [experiment.paper for experiment in experiments] == ["12345678"]


@pytest.mark.parametrize("heading", ["weight", "score", "correlation", "r"])
def test_negative_weights_stop_the_build_until_they_are_settled(tmp_path, heading):
    text = SIGNED.format(heading)
    with pytest.raises(api.InputError, match=r"negative on some rows.*min_score"):
        build_from(tmp_path, text)
    assert edges_of(build_from(tmp_path, text, confidence=heading, min_score=0)) == POSITIVE
    assert len(edges_of(build_from(tmp_path, text, confidence="none"))) == 3


def test_a_least_score_alone_settles_a_column_of_weights(tmp_path):
    assert edges_of(build_from(tmp_path, SIGNED.format("weight"), min_score=0)) == POSITIVE


@pytest.mark.parametrize("lone", ["SEC3\t\t\t\t\t\n", "SEC3\n"])
def test_a_string_export_may_list_proteins_with_no_partner(tmp_path, lone):
    edge = "CDC5\tTEM1\t4932.YMR001C\t4932.YML064C\t0.1\t0.9\n"
    dataset = build_from(tmp_path, STRING_HEADER + lone + edge)
    assert edges_of(dataset) == {("CDC5", "TEM1"): 0.9}
    assert dataset.manifest.counts["interaction rows dropped: only one protein"] == 1


@pytest.mark.parametrize(("taxon", "species"), [("10090", "mouse"), ("10116", "rat")])
def test_another_species_string_export_goes_to_the_base_s_orthologues(tmp_path, taxon, species):
    base = build_from(tmp_path, files={"orthologs": {"o.tsv": ORTHOLOGUES}})
    export = STRING_HEADER + f"Plk1\tPkx2\t{taxon}.P1\t{taxon}.P2\t0.1\t0.9\n"
    dataset = api.build("carried.db", [write(Path("export.tsv"), export)], base=base.path)
    assert edges_of(dataset) == {("CDC5", "SEC5"): 0.9}
    assert f"these are {species} genes; 2 of 2" in notes_of(dataset)


def test_without_orthologues_another_species_string_export_is_refused(small):
    export = STRING_HEADER + "Cdc5\tSec3\t10090.P1\t10090.P2\t0.1\t0.9\n"
    with pytest.raises(api.InputError, match="the network for mouse"):
        api.build("carried.db", [write(Path("export.tsv"), export)], base=small.path)


@pytest.mark.parametrize(
    ("text", "name", "advice"),
    [
        ('[{"numberVerification":[]},{"nodes":[{"@id":0,"n":"CDC5"}]}]', "CX,", "GraphML"),
        ('[\n {\n  "CXVersion": "2.0"}]', "CX2", "GraphML"),
        ('{"data": {},\n "elements": {"nodes": []}}', "Cytoscape.js", "GraphML"),
        ('<?xml version="1.0"?>\n<graph xmlns="http://x/XGMML"></graph>', "XGMML", "GraphML"),
        ('<?xml version="1.0"?>\n<gexf version="1.2"></gexf>', "GEXF", "GraphML"),
        ('<entrySet level="2"></entrySet>', "PSI-MI XML", "MITAB"),
        ('Creator "igraph"\ngraph\n[\n node [ id 0 ]\n]', "GML", "GraphML"),
        ("graph G {\nCDC5 -- TEM1\n}", "Graphviz", "GraphML"),
        ('*Vertices 2\n1 "CDC5"\n2 "TEM1"\n*Edges\n1 2', "Pajek", "GraphML"),
    ],
)
def test_a_format_that_is_not_read_is_named_with_one_that_is(tmp_path, text, name, advice):
    with pytest.raises(api.InputError, match=f"is in the format {name}.*{advice}"):
        build_from(tmp_path, text)


@pytest.mark.parametrize(
    ("label", "protein"),
    [
        ("APP_B", "APP"),
        ("APP_C", "APP"),
        ("B_APP_rep1", "APP"),
        ("APP_R1", "APP"),
        ("APP_KO", "APP"),
        ("B", "B"),
        ("XYZ_B", None),
        ("APP_AR", None),
    ],
)
def test_a_bait_s_batch_or_replicate_is_no_protein(label, protein):
    known = {"APP", "AR", "B", "REP1", "R1", "KO"}
    assert bait_name(label, lambda name: name.upper() in known) == protein


@pytest.fixture
def workbook():
    book = openpyxl.Workbook()
    book.active.title = "Key"
    book.active.append(["The edges are on the next sheet."])
    edges = book.create_sheet("Edges")
    for row in (["a", "b", "score"], ["CDC5", "TEM1", 0.9], ["SEC3", "SEC5", 0.5]):
        edges.append(row)
    book.save("lab.xlsx")
    return "lab.xlsx"


def test_a_workbook_s_network_is_chosen_by_its_sheet(workbook, small, cli):
    words = ("build", "--db", "lab", "--base", small.path, "--network", workbook)
    asked = cli(*words)
    assert asked.exit_code == 1 and "--sheet Edges" in asked.stderr
    assert cli(*words, "--sheet", "edges").exit_code == 0
    assert edges_of(api.open_dataset("lab")) == POSITIVE


def test_a_sheet_is_chosen_only_in_the_networks_that_are_workbooks(workbook, small):
    text = write(Path("more.tsv"), "SEC6\tSEC8\n")
    options = api.NetworkOptions(sheet="2")
    dataset = api.build("lab", [text, workbook], base=small.path, options=options)
    assert edges_of(dataset) == POSITIVE | {("SEC6", "SEC8"): None}
    for network in (text, small.path):
        with pytest.raises(api.UsageError, match="workbook"):
            api.build("other", [network], base=small.path, options=options)
