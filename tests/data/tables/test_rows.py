"""No row is lost, shifted or misread, however its table was saved."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from ppiscope import api
from ppiscope.data.tables.cells import frame_reader
from ppiscope.present.experiments.comparison import reading_sentences
from support import write

HEADER = "gene,note,logFC,FDR"
ROWS = ["SEC3,a,2,0.001", "SEC5,b,-1,0.002", "SEC6,c,0.1,0.6", "CDC5,d,0.2,0.7", "TEM1,e,0,0.8"]


def hits(dataset, lines, **reading):
    found = api.pasted_table(dataset, "\n".join(lines), api.Reading(**reading)).one()
    return [entry.name.text for entry in found.hits], int(found.rows.is_tested.sum())


@pytest.mark.parametrize("first", ["BID", "IDS", "PID1"])
def test_a_first_gene_that_looks_like_a_heading_is_a_gene(starter, first):
    assert hits(starter, [first, "BAX", "BCL2"]) == ([first, "BAX", "BCL2"], 3)
    pairs = write(Path("pairs.tsv"), f"{first}\tBAX\nTP53\tMDM2\n")
    assert api.read_pair_names(starter, pairs) == [(first, "BAX"), ("TP53", "MDM2")]


def test_an_unquoted_separator_stops_at_its_line(small):
    with pytest.raises(api.InputError, match="line 7: it has 5 cells, and the header 4"):
        hits(small, [HEADER, *ROWS, "ESP1,one, two,0.01,0.9"])


def test_a_stray_quotation_mark_swallows_no_row(small):
    rows = [
        ROWS[0].replace(",a,", ',"5 prime,'),
        *ROWS[1:3],
        ROWS[3].replace(",d,", ',3",'),
        ROWS[4],
    ]
    assert hits(small, [row.replace(",", "\t") for row in (HEADER, *rows)]) == (["SEC3", "SEC5"], 5)


def test_a_spreadsheet_s_error_is_a_row_and_not_the_header(small):
    assert hits(small, [HEADER, "#NAME?,z,2,0.01", *ROWS]) == (["#NAME?", "SEC3", "SEC5"], 6)


@pytest.mark.parametrize("start", ["#2 hit", "Total kinase"])
def test_a_description_may_start_like_a_comment_or_a_total(small, start):
    rows = [f"{start if n == 1 else 'some enzyme'},{row}" for n, row in enumerate(ROWS)]
    assert hits(small, [f"description,{HEADER}", *rows]) == (["SEC3", "SEC5"], 5)


def test_a_long_legend_is_no_list_of_names(small):
    legend = [f"Line {number} of the legend,,," for number in range(30)]
    assert hits(small, [*legend, HEADER, *ROWS]) == (["SEC3", "SEC5"], 5)


def test_a_separator_of_thousands_is_told_by_the_other_numbers_or_stops(small):
    rows = ['SEC3,"12,345",0.5', 'SEC5,"1,200",1.5', "SEC6,999,2.5"]
    assert hits(small, ["gene,count,size", *rows], where="count>=1000")[0] == ["SEC3", "SEC5"]
    with pytest.raises(api.InputError, match="could mark decimals or thousands"):
        hits(small, ["gene,count", *(row[:-4] for row in rows)], where="count>=1000")


NAMES = ["SEC3", "SEC5", "SEC6", "CDC5", "TEM1", "ESP1", "CLB2", "CYS3"]
changes = st.integers(-9999, 9999).map(lambda thousandths: thousandths / 1000)
p_values = st.sampled_from([1e-30, 2.5e-7, 0.001, 0.05, 0.051, 0.5, 1.0])


@given(
    rows=st.lists(st.tuples(changes, p_values), min_size=7, max_size=7),
    separator=st.sampled_from("\t,;"),
    mark=st.sampled_from(".,"),
    form=st.sampled_from(["{:g}", "{:.3E}", "{!r}"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    has_title=st.booleans(),
    padding=st.integers(0, 2),
)
def test_every_locale_s_spreadsheet_gives_the_same_numbers(
    small_path, rows, separator, mark, form, quoting, encoding, ending, has_title, padding
):
    rows, text = [*rows, (0.25, 0.75)], io.StringIO()
    cells = [["Table S1. Größe, by gene", "", "", ""]] * has_title + [
        ["gene", "note", "logFC", "FDR"]
    ]
    for name, numbers in zip(NAMES, rows, strict=True):
        cells.append([name, "a, b; c", *(form.format(n).replace(".", mark) for n in numbers)])
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows(row + [""] * padding for row in cells)
    path = write(Path("saved.csv"), text.getvalue().encode(encoding))
    found = api.open_table(api.open_dataset(small_path), path).one().rows
    assert list(found.names) == NAMES
    assert list(zip(found.values, found.significance, strict=True)) == rows


def sheet_of(lines):
    book = openpyxl.Workbook()
    for line in lines:
        book.active.append([cell or None for cell in line.split(",")])
    return book, book.active


def test_a_cell_that_is_merged_over_rows_holds_for_each(small):
    book, sheet = sheet_of(["Bait,Prey,BFDR", "CDC5,TEM1,0", ",ESP1,0", "SEC3,SEC5,0", ",SEC6,0"])
    sheet.merge_cells("A2:A3")
    sheet.merge_cells("A4:A5")
    book.save("m.xlsx")
    found = {sheet.name: sheet.rows.names for sheet in api.open_table(small, "m.xlsx").comparisons}
    assert found == {"CDC5": ["TEM1", "ESP1"], "SEC3": ["SEC5", "SEC6"]}


def test_hidden_rows_are_asked_about_where_they_could_be_the_cut(small):
    for name, width in (("values.xlsx", 3), ("tested.xlsx", 4)):
        book, sheet = sheet_of(",".join(row.split(",")[:width]) for row in (HEADER, *ROWS))
        sheet.row_dimensions[3].hidden = True
        book.save(name)
    with pytest.raises(api.UnclearTableError, match="hides 1 row"):
        api.open_table(small, "values.xlsx")
    shown = api.open_table(small, "values.xlsx", api.Reading(where="hidden=no")).one()
    assert api.symbols(shown.proteins) == ["SEC3", "SEC6", "CDC5", "TEM1"]
    tested = api.open_table(small, "tested.xlsx").one()
    assert "The sheet hides 1 row" in " ".join(reading_sentences(tested))


def test_an_old_workbook_opens(small):
    book = xlwt.Workbook()
    sheet = book.add_sheet("results")
    for row, line in enumerate([HEADER, *ROWS]):
        for column, cell in enumerate(line.split(",")):
            sheet.write(row, column, float(cell) if row and column > 1 else cell)
    book.save("old.xls")
    assert api.symbols(api.open_table(small, "old.xls").one().proteins) == ["SEC3", "SEC5"]


def test_a_stray_cell_in_a_sheet_s_far_corner_is_refused_before_room_is_made_for_it(small):
    book, sheet = sheet_of([HEADER, *ROWS])
    sheet["XFD1048576"] = 1
    book.save("far.xlsx")
    with pytest.raises(api.InputError, match="limit of 20 million cells"):
        api.open_table(small, "far.xlsx")


@pytest.mark.parametrize(
    ("limit", "most"), [("MOST_ROWS", 4), ("MOST_CELLS", 19), ("MOST_CHARACTERS", 50)]
)
def test_a_table_past_a_limit_is_refused(small, monkeypatch, limit, most):
    monkeypatch.setattr(frame_reader, limit, most)
    with pytest.raises(api.InputError, match="over a table's limit"):
        hits(small, [HEADER, *ROWS, ""])


@pytest.mark.parametrize("separator", "\t,;")
def test_a_row_whose_last_cell_is_blank_is_not_short(starter, separator):
    rows = [
        "gene log2FC peptides padj note",
        "MCM2 2.1 12 0.001 checked",
        "MCM3 2.4 9 0.002 ",
        "MCM4 1.9 14 0.003 ",
        "TP53 0.1 16 0.9 ",
    ]
    lines = [row.replace(" ", separator) for row in rows]
    assert hits(starter, lines) == (["MCM2", "MCM3", "MCM4"], 4)


def test_a_name_with_a_comma_is_rejoined_only_in_a_row_with_too_many_cells(small):
    rows = ["gene,peptides,FDR,note", "SEC3,4,0.01,", "ARG5,6,9,0.01,", "ARG5,6,0.01,"]
    assert hits(small, rows) == (["SEC3", "ARG5,6", "ARG5"], 3)
