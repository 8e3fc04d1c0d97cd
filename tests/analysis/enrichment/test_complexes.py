"""Known complexes are complexes: whole ones are whole, and paralogues fill one place."""

from pathlib import Path

import pytest

from complex_checks import TEXTBOOK, wholeness
from ppiscope import api
from ppiscope.analysis.gene_sets import complex_library
from ppiscope.core.ontology.complexes import subunits
from support import parse_tsv, write


def test_textbook_complexes_are_whole_and_a_lacking_subunit_is_named(starter):
    counts = wholeness(starter, [names.split() for names in TEXTBOOK])
    assert counts.whole >= 0.8 * len(TEXTBOOK) and counts.named >= 0.8 * counts.left_out


@pytest.mark.parametrize(
    ("names", "row"),
    [
        ("GINS1 GINS2 GINS3 GINS4", ["GINS complex", "4", "4", ""]),
        ("MCM2 MCM3 MCM5 MCM6 MCM7", ["MCM complex", "5", "6", "MCM4"]),
        (
            "ACTR2 ACTR3 ARPC2 ARPC3 ARPC4 ARPC5L",
            ["Arp2/3 protein complex", "6", "7", "ARPC1A/ARPC1B"],
        ),
    ],
)
def test_the_best_row(starter, cli, names, row):
    best = parse_tsv(cli("triage", *names.split(), "--complexes", db="starter").stdout)[0]
    assert [best[column] for column in ("name", "hits", "size", "missing")] == row


def test_a_family_or_a_kind_of_complex_is_no_complex(starter):
    library = complex_library(starter)
    names = {library.term(index).name for index in range(len(library.sets))}
    assert len(names) > 400 and names.isdisjoint(
        {"pore complex", "ATPase complex", "keratin filament"}
    )


@pytest.mark.parametrize(
    ("symbols", "ancestors", "expected"),
    [
        ("CCT6A CCT6B CCT7", {}, "CCT6A/CCT6B CCT7"),
        ("POLR2A POLR2B POLR2C POLR2D GTF2B", {}, "POLR2A POLR2B POLR2C POLR2D GTF2B"),
        ("HDAC1 HDAC2 SIN3A SAP30", {}, "HDAC1/HDAC2 SIN3A SAP30"),
        ("RPA1 RPA2 RPA3", {}, "RPA1 RPA2 RPA3"),
        ("ACTR2 ACTR3 X Y", {"ACTR2": "a", "ACTR3": "b"}, "ACTR2 ACTR3 X Y"),
        ("SMARCA2 BRG X", {"SMARCA2": "a", "BRG": "a"}, "SMARCA2/BRG X"),
    ],
)
def test_which_paralogues_stand_in_for_one_another(symbols, ancestors, expected):
    names = symbols.split()
    groups = subunits(names, [ancestors.get(name, "") for name in names], numbers_mark_copies=True)
    assert " ".join("/".join(names[index] for index in group) for group in groups) == expected


def test_a_lab_s_network_on_the_starter_keeps_its_complexes(starter):
    lab = api.build("lab", [write(Path("lab.csv"), "a,b\nTP53,MDM2\n")], base="starter")
    assert not api.triage(lab, ["GINS1", "GINS2", "GINS3", "GINS4"]).complexes[0].missing
