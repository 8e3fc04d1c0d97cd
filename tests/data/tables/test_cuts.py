"""A result table's default reading, and the cuts that a user gives instead."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppiscope import api
from support import GENES, parse_tsv, write

ROWS = [
    ("SEC3", 2.5, 0.001),
    ("SEC5", -1.5, 0.05),
    ("SEC6", 0.4, 0.02),
    ("CDC5", 3.0, 0.051),
    ("TEM1", 0.1, 0.9),
    ("ESP1", -0.1, 0.8),
    ("CLB2", 0.2, 0.7),
    ("CYS3", 0.3, "NA"),
]


def table(header="\tlog2FoldChange\tpadj", rows=ROWS):
    lines = [header, *("\t".join(map(str, row)) for row in rows)]
    return write(Path("results.tsv"), "\n".join(lines) + "\n")


def hits(found):
    return [protein.symbol for protein in found.one().proteins]


@pytest.mark.parametrize(
    "header",
    ["\tlog2FoldChange\tpadj", "\tlogFC\tFDR", "ID\tlogFC\tadj.P.Val", "gene\tlog2 ratio\tq-value"],
)
def test_a_table_has_its_cut_values_and_background(small, header):
    experiment = api.open_table(small, table(header))
    found = experiment.one()
    assert hits(experiment) == ["SEC3", "SEC5", "SEC6"]
    assert [found.values[protein] for protein in found.proteins] == [2.5, -1.5, 0.4]
    assert len(found.background) == 7  # CYS3 was not tested


@pytest.mark.parametrize("bar", "|.")
def test_mageck_s_hits_are_those_of_either_direction(small, bar):
    header = "id\tnum\tneg|fdr\tneg|lfc\tpos|fdr".replace("|", bar)
    rows = [("SEC3", 4, 0.01, -2, 1), ("SEC5", 4, 1, 2, 0.01), ("SEC6", 4, 0.5, 0, 0.5)]
    assert hits(api.open_table(small, table(header, rows))) == ["SEC3", "SEC5"]


def test_a_table_that_was_cut_already_is_no_background(small):
    assert api.open_table(small, table(rows=ROWS[:3])).one().background is None


def test_two_tests_of_one_value_are_not_chosen_between_by_guess(small):
    path = table("gene\tlogFC\tfdr_a\tfdr_b", [(*row, 0.5) for row in ROWS])
    with pytest.raises(api.UnclearTableError, match=r"significance='fdr_a'.*significance='fdr_b'"):
        api.open_table(small, path)
    assert hits(api.open_table(small, path, api.Reading(significance="fdr_a"))) == [
        "SEC3",
        "SEC5",
        "SEC6",
    ]


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        ({"where": ["padj<0.05"]}, "SEC3 SEC6"),
        ({"where": ["padj<0.1"]}, "SEC3 SEC5 SEC6 CDC5"),
        ({"where": ["significance<0.1", "value>1"]}, "SEC3 CDC5"),
        ({"where": ["padj ≤ 0,05", "abs(log2foldchange) >= 1"]}, "SEC3 SEC5"),
        ({"where": ["log2FoldChange<-1 or padj<=1e-3"]}, "SEC3 SEC5"),
        ({"where": ["log2FoldChange>0"]}, "SEC3 SEC6"),
        ({"where": ["1=sec5"]}, "SEC5"),
        ({"where": ["1=cdc5"]}, ""),
        ({"where": ["log2FoldChange>1"], "all_rows": True}, "SEC3 CDC5"),
    ],
)
def test_a_user_s_test_narrows_the_cut_unless_it_is_of_significance(small, reading, expected):
    assert hits(api.open_table(small, table(), api.Reading(**reading))) == expected.split()


@given(st.lists(st.floats(0, 1), min_size=8, max_size=8), st.floats(0, 1), st.sampled_from("\t,;"))
def test_the_hits_are_the_rows_that_pass(small_path, p_values, limit, separator):
    names = list(GENES)[:8]
    rows = [("gene", "logFC", "FDR"), *zip(names, range(8), p_values, strict=True)]
    path = write(Path("t.csv"), "".join(separator.join(map(str, row)) + "\n" for row in rows))
    reading = api.Reading(where=[f"FDR<={limit!r}"])
    found = api.open_table(api.open_dataset(small_path), path, reading)
    assert hits(found) == [name for name, p in zip(names, p_values, strict=True) if p <= limit]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--where", "fdr<=0.05"], "log2FoldChange, padj"),
        (["--where", "padj<=1e-9"], "padj runs from 0.001 to 0.9"),
        (["--where", "padj<=small"], "no number"),
        (["--where", "__import__('os').mkdir('ran')"], "is no test"),
        (["--value", "nothing"], "no column 'nothing'"),
        (["--significance", "log2FoldChange"], "holds no p-values"),
        (["--comparison", "other"], "Choose from: results"),
    ],
)
def test_a_bad_cut_says_what_the_table_has_and_changes_nothing(cli, words, message):
    before = table().read_bytes()
    result = cli("triage", "--from", "results.tsv", *words)
    assert result.exit_code and message in result.stderr and not result.stdout
    assert Path("results.tsv").read_bytes() == before and not Path("ran").exists()


def test_all_rows_turns_the_cut_off(cli):
    rows = parse_tsv(cli("triage", "--from", table(), "--all-rows").stdout)
    assert [float(row["value"]) for row in rows] == [row[1] for row in ROWS]


@pytest.mark.parametrize(
    "flag", ["Reverse", "Potential contaminant", "Contaminant", "Only identified by site"]
)
def test_a_row_that_maxquant_flags_is_no_hit(small, flag):
    rows = [("SEC3", 9, ""), ("SEC5", 8, "+"), ("SEC6", 7, ""), ("CDC5", 6, "")]
    path = table(f"Protein IDs\tPeptides\t{flag}", rows)
    assert hits(api.open_table(small, path)) == ["SEC3", "SEC6", "CDC5"]


def test_without_a_bfdr_saint_s_hits_score_at_least_0_8(small):
    scores = {"SEC3": 1, "SEC5": 0.8, "SEC6": 0.79, "TEM1": 0.3, "ESP1": 0}
    path = table("Bait\tPrey\tSaintScore", [("CDC5", *row) for row in scores.items()])
    assert hits(api.open_table(small, path)) == ["SEC3", "SEC5"]


def test_a_unicode_minus_is_read_in_a_value_and_in_an_exponent(small):
    rows = [("SEC3", "\N{MINUS SIGN}2.5", 0.01), ("SEC5", 1.5, "1e\N{MINUS SIGN}8"), *ROWS[3:]]
    found = api.open_table(small, table(rows=rows)).one()
    assert {p.symbol: found.values.get(p) for p in found.proteins} == {"SEC3": -2.5, "SEC5": 1.5}


def test_a_gene_s_value_is_the_mean_of_its_rows_and_a_hit_s_of_those_that_pass(small):
    rows = [("SEC3", 1, 0.01), ("SEC3", 6, 0.01), ("SEC3", 2, 0.01), ("SEC3", 0.5, 0.9)]
    rows += [("TEM1", 0.25, 0.9), ("TEM1", "NA", 0.9), ("TEM1", 0.75, 0.9), ("ESP1", 0.1, 0.8)]
    values = api.open_table(small, table(rows=rows)).one().values
    assert {p.symbol: value for p, value in values.items()} == {"SEC3": 3, "TEM1": 0.5, "ESP1": 0.1}
