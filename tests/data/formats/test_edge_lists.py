"""Edge lists, alias tables and protein lists, as people really save them."""

import csv
import gzip
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppiscope import api
from ppiscope.api import parse_list
from ppiscope.present import remark_on
from support import GENES, build_from, edges_of, gaf_row, gaf_text, notes_of, write

ROWS = [
    ("CDC5", "TEM1", 0.9),
    ("ARG5,6", "IMP2'", 0.25),
    ("nan", "NA", 1),
    ("SEC3", "MF(ALPHA)1", 0.5),
]
SCORED = {tuple(sorted(row[:2])): row[2] for row in ROWS}
BARE = dict.fromkeys(SCORED)
HEADERS = [
    None,
    ("A", "B", "score"),
    ("Protein A", "Protein B", "Confidence"),
    ("#node1", "node2", "weight"),
    ("Köder", "Beute", "Score"),
    ("foo", "bar", "combined score"),
    ("Gene1", "Gene2", "conf"),
]
styles = st.fixed_dictionaries(
    {
        "separator": st.sampled_from("\t,; "),
        "ending": st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "title": st.sampled_from(["", "Pull-down of CDC5, März 2026", "# a comment", "Table S1"]),
    }
)


def saved(rows, separator, ending, encoding, quoting, title):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    return ((title + ending if title else "") + text.getvalue()).encode(encoding)


@given(styles, st.sampled_from(HEADERS), st.booleans(), st.booleans())
def test_any_way_of_saving_gives_the_clean_network(tmp_path, style, header, scored, decimal_comma):
    rows = [(a, b, str(c).replace(".", "," if decimal_comma else ".")) for a, b, c in ROWS]
    rows = [row[: 2 + scored] for row in [header, *rows] if row]
    assert edges_of(build_from(tmp_path, saved(rows, **style))) == (SCORED if scored else BARE)


@given(styles, st.sampled_from([None, ("Gene",), ("Hits of the screen",)]), st.booleans())
def test_any_way_of_saving_gives_the_clean_list(small, tmp_path, style, header, with_values):
    names = ["CDC5", "ARG5,6", "NOSUCH1", "NA", "IMP2'", "cdc5"]
    rows = [(name, "1.5")[: 1 + with_values] for name in names]
    rows = [(*header, "log2 fold")[: 1 + with_values], *rows] if header else rows
    path = write(tmp_path / "list.txt", saved(rows, **style))
    assert [name.text for name in api.read_list(small, path)] == names


@given(styles, st.sampled_from([None, ("entrez", "symbol")]), st.booleans())
def test_any_way_of_saving_gives_the_clean_aliases(tmp_path, style, header, swapped):
    rows = [row for row in (header, ("007", "CDC5"), ("855013", "ARG5,6"), ("12", "NA")) if row]
    table = saved([row[::-1] if swapped else row for row in rows], **style)
    dataset = build_from(tmp_path, "007\t855013\n855013\t12\n", aliases=[table])
    assert edges_of(dataset).keys() == {("ARG5,6", "CDC5"), ("ARG5,6", "NA")}
    assert api.find_protein(dataset, "CDC5").id == "007"  # numbers stay text


@pytest.mark.parametrize(
    "text",
    [
        "CDC5 TEM1 ARG5,6 X9",
        "CDC5, TEM1, ARG5,6, X9",
        "CDC5;TEM1;ARG5,6;X9",
        "CDC5,TEM1,ARG5,6,X9",
        "CDC5 TEM1\nARG5,6 X9\n",
        "CDC5,\nTEM1,\nARG5,6,\nX9",
        "- CDC5\n- TEM1\n- ARG5,6\n- X9",
        "CDC5\nTEM1 ARG5,6\nX9\n",
    ],
)
def test_typed_lists(small, text):
    assert [name.text for name in parse_list(small, text)] == ["CDC5", "TEM1", "ARG5,6", "X9"]


def test_an_unknown_first_name_is_not_taken_for_a_header(small):
    assert parse_list(small, "NOTAGENE\nCDC5\nTEM1")[0].text == "NOTAGENE"


def test_a_list_with_two_columns_of_names_asks_which(small, tmp_path):
    path = write(tmp_path / "two.csv", "gene,partner\nCDC5,TEM1\nSEC3,ESP1\n")
    with pytest.raises(api.PpiscopeError, match="`column="):
        api.read_list(small, path)
    assert [name.text for name in api.read_list(small, path, "partner")] == ["TEM1", "ESP1"]


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("net.txt", content)
    return buffer.getvalue()


TWO = {("CDC5", "TEM1"): None, ("SEC3", "SEC5"): None}


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(gzip.compress(b"CDC5\tTEM1\nSEC3\tSEC5\n"), id="gzip"),
        pytest.param(zipped("CDC5\tTEM1\nSEC3\tSEC5\n"), id="zip"),
        "CDC5\tTEM1\nSEC3   SEC5\n",
        '"","from","to"\n"1","CDC5","TEM1"\n"2","SEC3","SEC5"\n',
        "from to\n1 CDC5 TEM1\n2 SEC3 SEC5\n",
        "sep=;\nbait;prey;;\nCDC5;TEM1;;\n;;;\nSEC3;SEC5;;\nTotal;2;;\n",
        "bait\tprey\nCDC5\tTEM1\nbait\tprey\nSEC3\tSEC5\n",
        "orf a\tname a\torf b\tname b\n"
        "YMR001C\tCDC5\tYML064C\tTEM1\nYER008C\tSEC3\tYDR166C\tSEC5\n",
        "CDC5 pp TEM1\nSEC3 pp SEC5\n",
        'bait,prey,note\nCDC5,TEM1,"seen twice,\nESP1,CLB2"\nSEC3,SEC5,\n',
        "CDC5\tactivates\tTEM1\nSEC3\tbinds\tSEC5\n",
        "source,interaction,target\nCDC5,pp,TEM1\nSEC3,pp,SEC5\n",
        "CDC5\tTEM1\tphysical\nSEC3\tSEC5\tphysical\n",
        "CDC5\xa0\tTEM1\nSEC3\t\u200bSEC5\n",
    ],
)
def test_other_layouts(tmp_path, content):
    assert edges_of(build_from(tmp_path, content)) == TWO


def test_a_first_row_of_unannotated_proteins_is_an_edge(tmp_path):
    assert ("XYZ1", "XYZ2") in edges_of(build_from(tmp_path, "XYZ1\tXYZ2\nCDC5\tTEM1\n"))


def test_three_columns_of_names_are_ambiguous_until_an_option_settles_it(tmp_path):
    text = "CDC5 TEM1 ESP1\nSEC3 SEC5 SEC6\n"
    with pytest.raises(api.PpiscopeError, match="`network_format="):
        build_from(tmp_path, text)
    assert edges_of(build_from(tmp_path, text, network_format="edges")) == TWO
    assert ("CDC5", "ESP1") in edges_of(build_from(tmp_path, text, network_format="sif"))
    assert ("ESP1", "TEM1") in edges_of(build_from(tmp_path, text, columns=("2", "3")))


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [("", "12", "3"), ("", "-0.5", "0.4"), ("", "1e-9", "0.003"), ("a b pvalue\n", "0.005", "0.01"),
     ("a b p-value_score\n", "0.005", "0.01"), ("a b count\n", "1", "0"),
     ("a b score\n", "70", "20")],
)  # fmt: skip
def test_other_numbers_are_never_confidence_unasked(tmp_path, header, first, second):
    dataset = build_from(tmp_path, f"{header}CDC5 TEM1 {first}\nSEC3 SEC5 {second}\n")
    assert edges_of(dataset) == TWO
    assert "`confidence=" in notes_of(dataset)


def test_an_option_names_the_confidence_and_the_build_says_which(tmp_path):
    dataset = build_from(tmp_path, "a b count\nCDC5 TEM1 8\nSEC3 SEC5 2\n", confidence="count")
    assert edges_of(dataset) == {("CDC5", "TEM1"): 1, ("SEC3", "SEC5"): 0.25}
    assert "confidence is column 3 (count)" in notes_of(dataset)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("CDC5 TEM1 0.5\nSEC3 SEC5 0.4\nSEC3 SEC6 high\n", "line 3.*'high' is not a number"),
        ("CDC5,TEM1,0,9\nSEC3,SEC5,0,4\n", "decimal marks"),
        ("CDC5 TEM1\nSEC3 SEC5\nSEC5 SEC8\nSEC3 SEC6 SEC8\n", "line 4"),
        ("", "no rows"),
        (",CDC5,TEM1,ESP1\nCDC5,0,1,1\nTEM1,1,0,0\nESP1,1,0,0\n", "matrix"),
        ("CDC5\t0.9\nTEM1\t0.5\n", "measurements, not names"),
        ('CDC5,TEM1\nSEC3,"SEC5\nSEC3,SEC6\n', "line 2.*quotation mark"),
        ("bait\tprey\n", "no rows"),
        ("CDC5\nTEM1\n", "only one protein"),
        (b"\x00\x01\x02" * 50, "not a text file"),
        pytest.param(gzip.compress(b"CDC5\tTEM1\n" * 99)[:-9], "cut off", id="cut-off gzip"),
        ("<html>Not found</html>", "web page"),
        (gaf_text(), "`annotations="),
        ("AB1 AB2\nAB2 AB3\n", r"AB1.*S000000001 \(CDC5\).*`aliases="),
    ],
)
def test_bad_input_names_its_cause(tmp_path, text, message):
    with pytest.raises(api.PpiscopeError, match=message):
        build_from(tmp_path, text)
    assert not (tmp_path / "test.db").exists()


def test_repeats_and_self_interactions_are_merged_or_dropped_and_counted(tmp_path):
    dataset = build_from(tmp_path, "CDC5 TEM1 0.2\nTEM1 CDC5 0.7\nSEC3 SEC3 1\nCDC5 YMR001C 1\n")
    assert edges_of(dataset) == {("CDC5", "TEM1"): 0.7}
    assert dataset.manifest.counts["interaction rows dropped: self-interaction"] == 2
    assert dataset.manifest.counts["interaction rows merged: repeated or reversed"] == 1
    assert api.find_protein(dataset, "CDC5").id == "YMR001C"


def test_spellings_of_an_orf_are_one_protein(tmp_path):
    text = "YAL012w\tCDC5\nyal012w\tTEM1\n YAL012W \tSEC3\n4932.YAL012W\tSEC5\n"
    text += "YZZ1x\tCDC5\nyzz1X\tTEM1\n"
    dataset = build_from(tmp_path, text)
    assert dataset.network_size == 6
    for name in ("YAL012w", " yal012w ", "4932.YAL012W"):
        assert (api.find_protein(dataset, name).id, api.find_protein(dataset, name).degree) == (
            "YAL012W",
            4,
        )


FLY = {"Dl": ("CG3619", "", "10"), "dl": ("CG6667", "", "20"), "l(2)gl": ("CG2671", "", "30")}


def test_fly_genes_that_differ_in_case_stay_apart(tmp_path):
    gaf = gaf_text(FLY | {"Cat": ("", "", "30")}, taxon="taxon:7227")
    dataset = build_from(tmp_path, "Dl\tl(2)gl\ndl\tl(2)gl\nCat\tcat\n", gaf=gaf)
    assert dataset.network_size == 5
    assert [api.find_protein(dataset, name).id for name in ("Dl", "dl")] == ["Dl", "dl"]
    with pytest.raises(api.PpiscopeError, match="could be Dl, dl"):
        api.find_protein(dataset, "DL")


def test_a_date_is_reported_with_its_line_and_not_guessed(tmp_path):
    gaf = gaf_text() + gaf_row("S9", "OCT1", 10)
    dataset = build_from(tmp_path, "CDC5\tTEM1\n1-Oct\tTEM1\n", gaf=gaf)
    assert "1-Oct (net0.txt, line 2)" in notes_of(dataset)
    assert api.find_protein(dataset, "OCT1").degree == 0
    assert "line 2" in remark_on(api.triage(dataset, parse_list(dataset, "CDC5\n2-Sep")).entries[1])


def test_an_official_symbol_beats_an_alias_and_a_shared_alias_picks_none(tmp_path, small):
    dataset = build_from(tmp_path, "TEM1\tSEC3\nTWIN\tSEC3\n")
    assert api.find_protein(dataset, GENES["TEM1"][0]).degree == 1
    assert "TWIN (CDC5 or ESP1)" in notes_of(dataset)
    assert api.find_protein(small, "tem1").symbol == "TEM1"
    with pytest.raises(api.PpiscopeError, match=r"ESP1 \(YGR098C\), CDC5 \(YMR001C\)"):
        api.find_protein(small, "TWIN")


def test_a_poor_match_is_reported_with_its_rate(tmp_path):
    dataset = build_from(tmp_path, "CDC5 AB1\nAB2 AB3\n")
    assert "25.0%" in notes_of(dataset) and "`aliases=" in notes_of(dataset)
    assert dataset.network_size == 4


def test_entrez_ids_that_were_saved_as_numbers_still_match(tmp_path):
    dataset = build_from(tmp_path, "855013\t7157\n", aliases=["855013.0\tCDC5\n7,157\tTEM1\n"])
    assert list(edges_of(dataset)) == [("CDC5", "TEM1")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Xyz2p\nCDC5\nTEM1\n", ["Xyz2p", "CDC5", "TEM1"]),
        ("Xyz2p,1\nCDC5,2\nTEM1,3\n", ["Xyz2p", "CDC5", "TEM1"]),
        ("CDC5 (bait)\nTEM1\n", ["CDC5", "TEM1"]),
        (
            "Gene,ORF,n\nCDC5,YMR001C,1\n,YAL015C,5\n,YZZ9,3\n,,7\nTEM1,,2\n",
            ["CDC5", "YAL015C", "YZZ9", "(blank)", "TEM1"],
        ),
    ],
)
def test_no_row_of_a_list_vanishes(small, text, names):
    assert [name.text for name in parse_list(small, text)] == names


def test_yeast_proteins_go_by_their_names_in_papers(small):
    assert api.find_protein(small, "Cdc5p").symbol == "CDC5"
