"""Names that join a symbol and an id."""

from pathlib import Path

import pytest

from ppiscope import api
from ppiscope.analysis.names.resolve import identifier
from support import parse_tsv, write

HUMAN = [
    "MCM2|4171",
    "4171|MCM2",
    "?|4171",
    "MCM2 (4171)",
    "MCM2__4171",
    "MCM2_4171",
    "MCM2..4171.",
    "ENSG00000073111-MCM2",
    "ENSG00000073111.14_MCM2",
    "ENSG00000073111|MCM2",
    "ENSG00000073111:NA",
    "MCM2_ENSG00000073111",
    "MCM2 (ENSG00000073111.14)",
    "MCM2|P49736",
    "RETIRED1_ENSG00000073111",
    "MCM2_ENSG00000999999",
]


@pytest.mark.parametrize("name", HUMAN)
def test_a_joined_name_means_its_protein_to_users_and_readers(starter, name):
    mcm2 = api.find_protein(starter, "MCM2")
    assert api.find_protein(starter, name) == mcm2
    assert identifier(starter)(name) == mcm2.number


@pytest.mark.parametrize(
    ("name", "symbol"),
    [("NKX2-5|1482", "NKX2-5"), ("ENSG00000206503-HLA-A", "HLA-A"), ("P49736_S27", "MCM2")],
)
def test_a_half_may_hold_a_separator_and_a_site_is_no_symbol(starter, name, symbol):
    assert api.find_protein(starter, name).symbol == symbol


@pytest.mark.parametrize(
    "names",
    [
        ["ENSMUSG00000059552_Trp53", "ENSMUSG00000002870.8-Mcm2"],
        ["Trp53|22059", "Mcm2|17216"],
        ["TRP53_ENSMUSG00000059552", "MCM2_ENSMUSG00000002870"],
    ],
)
def test_a_mouse_s_joined_names_go_to_their_orthologues(starter, names):
    entries = api.match_names(starter, names)
    assert [(e.species, e.protein.symbol) for e in entries] == [
        ("mouse", "TP53"),
        ("mouse", "MCM2"),
    ]
    assert identifier(starter)(names[0]) == entries[0].protein.number


@pytest.mark.parametrize("name", ["MCM2|7157", "ENSG00000141510_MCM2"])
def test_halves_that_disagree_are_ambiguous(starter, name):
    [entry] = api.match_names(starter, [name])
    assert entry.status == "ambiguous" and api.symbols(entry.choices) == ["MCM2", "TP53"]


@pytest.mark.parametrize("name", ["control (2)", "NTC__1017", "chr1_9", "MCM2_7157", "?|999999999"])
def test_a_label_s_number_is_no_gene_s_id(starter, name):
    assert api.match_names(starter, [name])[0].status == "missing"
    assert identifier(starter)(name) is None


def test_a_table_of_joined_names_is_read(starter, cli):
    table = write(Path("t.csv"), "gene_id,logFC,FDR\nMCM2|4171,2,0.001\nMCM3|4172,2,0.001\n")
    rows = parse_tsv(cli("triage", table, db="starter").stdout)
    assert [row["symbol"] for row in rows if row["matched_by"]] == ["MCM2", "MCM3"]
