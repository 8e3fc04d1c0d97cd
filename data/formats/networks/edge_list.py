"""Read edge lists: two columns of names, and perhaps a confidence, a method and papers."""

import re
from decimal import Decimal
from math import nan

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks import sif
from ppiscope.data.formats.networks.confidence import (
    SCORE_HEADING,
    settle_confidence,
    signed_weights_error,
)
from ppiscope.data.formats.networks.edge_ends import find_ends
from ppiscope.data.formats.networks.interactions import Assays, Interactions
from ppiscope.data.formats.networks.tested_rows import passing_rows
from ppiscope.data.names.syntax import without_taxon
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import is_missing, number
from ppiscope.data.tables.name_headings import is_heading

_METHOD_HEADING = re.compile(r"method|experiment|system|assay|evidence", re.I)
_PAPER_HEADING = re.compile(r"pubmed|pmid|paper|publication", re.I)
_CORRELATION_HEADING = re.compile(r"correl|pearson|spearman|^(r|rho|corr?|bicor|pcc)$", re.I)
_COMPLEX = re.compile(r"COMPLEX:|CPX-\d")  # OmniPath's and Complex Portal's
_CITATION = re.compile(
    r"""
    (?P<doi>10\.\d+/[^\s|;,]+)
    | (?P<scientific>\d[.,]\d+[eE]\+?\d\d?\b)
    | (?P<whole>\d+)(?:[.,]0+\b)?
    """,
    re.VERBOSE,
)


def read(text: TextFile, interactions: Interactions) -> None:
    table = RawTable(text, interactions.identify)
    if table.width < 2:
        interactions.drop("only one protein", sum(1 for _ in table.rows()))
    else:
        _read_pairs(table, interactions)
    for record in interactions.nodes:
        record.id = without_taxon(record.id)
    for line, cells in table.skipped:
        repeats_header = cells == table.header and sum(map(is_heading, cells)) >= 2
        if not repeats_header:
            interactions.log.notes.append(
                f"{text.name}: line {line} is not an interaction: {' '.join(cells)[:60]}"
            )


def _read_pairs(table: RawTable, interactions: Interactions) -> None:
    text = table.text
    options = interactions.options
    ends = find_ends(table, interactions)
    other_columns = [column for column in range(table.width) if column not in ends.columns]
    score_column = _confidence_column(table, other_columns, max(ends.columns), options.confidence)
    correlation_column = None
    if options.confidence is None:
        correlation_column = _first_headed(table, other_columns, _CORRELATION_HEADING)
    text_columns = [
        column for column in other_columns if column != score_column and _has_text(table, column)
    ]
    method_column = _first_headed(table, text_columns, _METHOD_HEADING)
    paper_column = _first_headed(table, other_columns, _PAPER_HEADING)

    incomplete_lines: list[int] = []
    for line, cells in passing_rows(table, interactions):
        first, second, relation = ends.read(cells)
        if not (first and second):
            incomplete_lines.append(line)
            continue
        if _COMPLEX.match(first) or _COMPLEX.match(second):
            interactions.drop("a complex, not a protein")
            continue
        if relation and (reason := sif.reason_to_drop(relation, options.include_genetic)):
            interactions.drop(reason)
            continue
        if len(cells) > table.width:
            _check_extra_cells(table, line, cells)
        if correlation_column is not None and _is_negative(cells[correlation_column]):
            heading = table.heading(correlation_column)
            raise signed_weights_error(text.name, heading, is_confidence=False)
        a = interactions.node(first, text, line)
        b = interactions.node(second, text, line)
        confidence = nan if score_column is None else _confidence(table, line, cells[score_column])
        if method_column is None and paper_column is None:
            interactions.add(a, b, confidence)
        else:
            interactions.add(a, b, confidence, _experiments(cells, method_column, paper_column))

    notes = interactions.log.notes
    if incomplete_lines:
        interactions.drop("only one protein", len(incomplete_lines))
        first_line = incomplete_lines[0]
        notes.append(f"{text.name}: rows with only one protein begin at line {first_line}.")
    if score_column is not None:
        heading = table.heading(score_column)
        label = f"column {score_column + 1}"
        if heading:
            label += f" ({heading})"
        settle_confidence(interactions, text.name, label, has_heading=bool(heading))
    elif other_columns and options.confidence is None:
        notes.append(f"{text.name}: no column was used as confidence; `confidence=` names one.")


def _first_headed(table: RawTable, columns: list[int], heading: re.Pattern[str]) -> int | None:
    """Return the first of these columns whose heading holds the pattern."""
    return next((column for column in columns if heading.search(table.heading(column))), None)


def _has_text(table: RawTable, column: int) -> bool:
    return any(number(value) is None for value in table.values(column))


def _is_negative(cell: str) -> bool:
    value = number(cell)
    return value is not None and value < 0


def _check_extra_cells(table: RawTable, line: int, cells: list[str]) -> None:
    """Raise an error if a long row goes on with another protein, or with a number's decimals."""
    extra = cells[table.width]
    follows_decimal_comma = bool(table.header) and table.separator == "," and extra.isdecimal()
    if table.knows(extra) or follows_decimal_comma:
        cause = f"{len(cells)} cells where other rows have {table.width}; {extra!r} has no column."
        raise table.text.error(line, cause, "Write one pair a row, and quote cells with commas.")


def _confidence_column(
    table: RawTable, columns: list[int], last_name_column: int, chosen: str | None
) -> int | None:
    """Return the chosen column, or else the first numeric one that may be a score."""
    if chosen == "none":
        return None
    if chosen is not None:
        return table.column(chosen)
    for column in columns:
        values = table.values(column)
        is_numeric = 2 * sum(number(value) is not None for value in values) > len(values)
        if heading := table.heading(column):
            may_be_score = SCORE_HEADING.search(heading) is not None
        else:
            may_be_score = column > last_name_column
        if is_numeric and may_be_score:
            return column
    return None


def _confidence(table: RawTable, line: int, cell: str) -> float:
    value = number(cell)
    if value is not None:
        return value
    if is_missing(cell):
        return nan
    advice = "Mend it, or pass `confidence='none'`."
    raise table.text.error(line, f"the confidence {cell!r} is not a number.", advice)


def _experiments(cells: list[str], method_column: int | None, paper_column: int | None) -> Assays:
    """Pair a row's method with each of its papers.

    Several methods stay apart from the papers, as the row does not say which paper used which.
    """
    methods = [""] if method_column is None else cells[method_column].split("|")
    papers = [] if paper_column is None else cited_papers(cells[paper_column])
    methods_alone = tuple((method, "") for method in methods)
    if not papers:
        return methods_alone
    if len(methods) == 1:
        return tuple((methods[0], paper) for paper in papers)
    return methods_alone + tuple(("", paper) for paper in papers)


def cited_papers(cell: str) -> list[str]:
    """Return a cell's DOIs and PubMed ids. A column with gaps is often saved as decimal numbers."""
    papers = []
    for citation in _CITATION.finditer(cell):
        if not citation["scientific"]:
            papers.append(citation["doi"] or citation["whole"])
            continue
        pubmed_id = Decimal(citation["scientific"].replace(",", "."))
        # 1.23E+07 has lost digits, and would name another paper.
        if pubmed_id.as_tuple().exponent == 0:
            papers.append(str(pubmed_id))
    return papers
