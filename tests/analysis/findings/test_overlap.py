"""Comparing, in the API and on the command line."""

import shlex
from pathlib import Path

import pytest

from ppiscope import api
from ppiscope.analysis.dataset.records import symbols
from ppiscope.analysis.names.orthologues import counterparts
from support import parse_tsv, write

SAINT = "Bait\tPrey\tFoldChange\tSaintScore\tBFDR\n" + "".join(
    f"{bait}\t{prey}\t{fold}\t1\t{fdr}\n"
    for bait, prey, fold, fdr in [
        ("SEC3", "SEC5", 9, 0),
        ("SEC3", "SEC6", 8, 0),
        ("SEC3", "CDC5", 1, 0.5),
        ("CLB2", "SEC5", 7, 0),
        ("CLB2", "CDC5", 6, 0),
        ("CLB2", "SEC6", 2, 0.5),
    ]
)


def repeated(cli, result):
    return parse_tsv(cli(*shlex.split(result.command)[1:]).stdout)


def sides(rows):
    return {row["symbol"]: row["side"] for row in rows}


def test_two_proteins_associates_are_split_three_ways(starter, cli):
    a, b = (
        {partner.protein.symbol for partner in api.associate(starter, name).partners}
        for name in ("BRCA1", "BRCA2")
    )
    rows = repeated(cli, api.compare(starter, "BRCA1", "BRCA2"))
    assert list(rows[0])[:3] == ["id", "symbol", "side"] and a & b and a - b and b - a
    assert sides(rows) == dict.fromkeys(a, "a") | dict.fromkeys(b, "b") | dict.fromkeys(
        a & b, "both"
    )
    only_a = next(row for row in rows if row["side"] == "a" and row["symbol"] != "BRCA2")
    assert float(only_a["a_score"]) > 20 >= float(only_a["b_score"])


def test_two_baits_are_compared_with_their_values(small, cli):
    table = api.open_table(small, write(Path("saint.txt"), SAINT), api.Reading(bait="SEC3"))
    rows = repeated(cli, api.compare_lists(table, table.changed(bait="CLB2")))
    assert sides(rows) == {"SEC5": "both", "SEC6": "a", "CDC5": "b"}
    fold_changes = [round(2 ** float(row[f"{side}_value"])) for row in rows for side in "ab"]
    assert fold_changes == [9, 7, 8, 2, 1, 6]
    typed = cli("compare", "--from", "saint.txt", "--bait", "SEC3", "--bait", "CLB2")
    assert parse_tsv(typed.stdout) == rows
    stricter = table.changed(where=["FoldChange>8"])
    assert sides(repeated(cli, api.compare_lists(table, stricter))) == {"SEC5": "both", "SEC6": "a"}
    plain = api.open_table(small, write(Path("list.txt"), "SEC6\nISU1\n"))
    assert sides(repeated(cli, api.compare_lists(plain, table))) == {
        "SEC6": "both",
        "ISU1": "a",
        "SEC5": "b",
    }


def test_across_species_a_comparison_goes_by_orthology(small, starter, cli):
    there = api.compare_datasets(small, "CDC5", starter, api.Blend(threshold=10))
    [plk1] = counterparts(small, starter, [api.find_protein(small, "CDC5")]).values()
    assert "PLK1" in symbols(plk1) and any("CDC5 is" in note for note in there.notes())
    both = {row.protein.symbol: symbols(row.counterparts) for row in there.on_side("both")}
    assert both["ESP1"] == ["ESPL1"] and "TEM1" not in both
    back = api.compare_datasets(starter, "PLK1", small, api.Blend(threshold=10))
    assert sides(repeated(cli, back))["ESPL1"] == "both"
    with pytest.raises(api.PpiscopeError, match="TP53 has no known orthologue"):
        api.compare_datasets(starter, "TP53", small)
