"""Edge lists: two columns of names, and perhaps a confidence, a method and papers."""

import re
from collections.abc import Callable
from functools import cache, partial
from math import nan

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks import sif
from ppiscope.data.formats.networks.confidence import (
    SCORE_HEADING,
    settle_confidence,
    signed_weights_error,
)
from ppiscope.data.formats.networks.interactions import Assays, Interactions
from ppiscope.data.formats.networks.papers import cited_papers
from ppiscope.data.formats.networks.tested_rows import passing_rows
from ppiscope.data.names.baits import bait_name
from ppiscope.data.names.syntax import bare, without_taxon
from ppiscope.data.tables.cells.raw_table import RawTable
from ppiscope.data.tables.cells.syntax import is_missing, number
from ppiscope.data.tables.columns.baits import bait_column
from ppiscope.data.tables.columns.names import NameColumns, name_columns
from ppiscope.data.tables.columns.pairs import pair_columns
from ppiscope.data.tables.name_headings import is_heading

_METHOD_HEADING = re.compile(r"method|experiment|system|assay|evidence", re.I)
_PAPER_HEADING = re.compile(r"pubmed|pmid|paper|publication", re.I)
_CORRELATION_HEADING = re.compile(r"correl|pearson|spearman|^(r|rho|corr?|bicor|pcc)$", re.I)
_RELATION_HEADING = re.compile(r"(shared )?interaction|relation|edge.?type", re.I)
_CYTOSCAPE_EDGE = re.compile(r"(.+?) \((.+?)\) (.+)")  # TP53 (pp) MDM2
_COMPLEX = re.compile(r"COMPLEX:|CPX-\d")  # OmniPath's and Complex Portal's
_SETTLE = "Pass `network_format='sif'`, or `network_format='edges'` with `columns=`."


Ends = Callable[[list[str]], tuple[str, str, str]]  # a row's two names, and their relation


def read(text: TextFile, interactions: Interactions) -> None:
    table = RawTable(text, interactions.identify)
    if table.width < 2:
        interactions.drop("only one protein", sum(1 for _ in table.rows()))
    else:
        _read_pairs(table, interactions)
    for record in interactions.nodes:
        record.id = without_taxon(record.id)
    for line, cells in table.skipped:
        if cells == table.header and sum(map(is_heading, cells)) >= 2:
            continue
        interactions.log.notes.append(
            f"{text.name}: line {line} is not an interaction: {' '.join(cells)[:60]}"
        )


def _read_pairs(table: RawTable, interactions: Interactions) -> None:
    text, options = table.text, interactions.options
    named, ends = _cytoscape_ends(table, options.columns) or _column_ends(table, interactions)
    others = [column for column in range(table.width) if column not in named]
    scored = _confidence_column(table, others, max(named), options.confidence)
    correlated = _correlation_column(table, others) if options.confidence is None else None
    worded = [c for c in others if c != scored and any(number(v) is None for v in table.values(c))]
    method = next((c for c in worded if _METHOD_HEADING.search(table.heading(c))), None)
    papers = next((c for c in others if _PAPER_HEADING.search(table.heading(c))), None)
    incomplete: list[int] = []
    for line, cells in passing_rows(table, interactions):
        first, second, relation = ends(cells)
        if not (first and second):
            incomplete.append(line)
            continue
        if _COMPLEX.match(first) or _COMPLEX.match(second):
            interactions.drop("a complex, not a protein")
            continue
        if relation and (why := sif.reason_to_drop(relation, options.include_genetic)):
            interactions.drop(why)
            continue
        if len(cells) > table.width:
            _check_extra_cells(table, line, cells)
        if correlated is not None and (number(cells[correlated]) or 0) < 0:
            raise signed_weights_error(text.name, table.heading(correlated), is_confidence=False)
        a, b = interactions.node(first, text, line), interactions.node(second, text, line)
        confidence = nan if scored is None else _confidence(table, line, cells[scored])
        if method is None and papers is None:
            interactions.add(a, b, confidence)
        else:
            methods = ("" if method is None else cells[method]).split("|")
            cited = cited_papers("" if papers is None else cells[papers])
            interactions.add(a, b, confidence, _experiments(methods, cited))

    notes = interactions.log.notes
    if incomplete:
        interactions.drop("only one protein", len(incomplete))
        notes.append(f"{text.name}: rows with only one protein begin at line {incomplete[0]}.")
    if scored is not None:
        heading = table.heading(scored)
        used = f"column {scored + 1}" + (f" ({heading})" if heading else "")
        settle_confidence(interactions, text.name, used, named=bool(heading))
    elif others and options.confidence is None:
        notes.append(f"{text.name}: no column was used as confidence; `confidence=` names one.")


def _cytoscape_ends(table: RawTable, asked: tuple[str, ...]) -> tuple[list[int], Ends] | None:
    """Read the ends from the edge's name, as Cytoscape's edge table has no column for either."""
    named = [table.find_column(heading) for heading in ("name", "shared name")]
    for column in (column for column in named if column is not None and not asked):
        values = table.values(column)
        if values and all(map(_CYTOSCAPE_EDGE.fullmatch, values)):
            return [column], partial(_split_edge_name, column)
    return None


def _split_edge_name(column: int, cells: list[str]) -> tuple[str, str, str]:
    edge = _CYTOSCAPE_EDGE.fullmatch(cells[column])
    return (edge[1], edge[3], edge[2]) if edge else ("", "", "")


def _column_ends(table: RawTable, interactions: Interactions) -> tuple[list[int], Ends]:
    columns, options = NameColumns(table.head(), table.identify), interactions.options
    bait = bait_column(columns.frame)
    named = [table.column(name) for name in options.columns]
    named = named or _bait_and_prey(columns, bait) or pair_columns(columns)
    _refuse_measurements(table, named)
    if not (options.network_format or options.columns or table.header):
        _refuse_ambiguity(table, columns, named)
    headed = (c for c in range(table.width) if _RELATION_HEADING.fullmatch(table.heading(c)))
    relation = next(headed, None)
    sources = [[column, *columns.twins(column)] for column in named]

    @cache
    def bait_protein(label: str) -> str:
        """A virus's Tat must not pass for the human TAT."""
        protein = bait_name(label, table.knows) or (
            f"{label} (bait)" if table.knows(label) else label
        )
        if protein != label:
            interactions.log.notes.append(f"{table.text.name}: the bait {label} is {protein}.")
        return protein

    def name(cells: list[str], side: int) -> str:
        """The first filled cell: BioPlex writes UNKNOWN for an accession, but gives the symbol."""
        for column in sources[side]:
            if column < len(cells) and not table.is_blank(cells[column]):
                return bait_protein(cells[column]) if column == bait else cells[column]
        return ""

    def ends(cells: list[str]) -> tuple[str, str, str]:
        return name(cells, 0), name(cells, 1), "" if relation is None else cells[relation]

    return named, ends


def _bait_and_prey(columns: NameColumns, bait: int | None) -> list[int]:
    """A bait's label need be no protein's name, so its heading alone tells its column."""
    if bait is None or not columns.candidates:
        return []
    preys = [c for c in name_columns(columns) if c != bait and not columns.are_twins(bait, c)]
    return [bait, preys[0]] if preys else []


def _refuse_measurements(table: RawTable, named: list[int]) -> None:
    for column in named:
        values = table.values(column)
        numbers = [value for value in values if number(value) is not None]
        measured = sum(value in ("0", "1") or not bare(value).isdecimal() for value in numbers)
        if 2 * measured > len(table.sample) and not any(map(table.knows, values[1:])):
            cause = f"{table.text.name}: column {column + 1} holds measurements, not names."
            raise InputError(cause, "Is it a matrix? An edge list has a pair of names on each row.")


def _refuse_ambiguity(table: RawTable, columns: NameColumns, named: list[int]) -> None:
    """Refuse three unnamed columns of names: SIF, an adjacency list or a bait with two preys."""
    name = table.text.name
    for column in sorted(set(range(named[0], table.width)) - set(named)):
        values = table.values(column)
        is_text = values and all(number(v) is None and not is_missing(v) for v in values)
        is_known = 2 * columns.known_rows(column) > len(table.sample)
        is_name = is_known or columns.known_rows(named[1]) == 0
        if table.width == 3 and is_text and is_name:
            raise InputError(f"{name} could be SIF or an edge list with a third column.", _SETTLE)
        split_decimal = (
            table.separator == ","
            and set(values) <= {"0", "1"}
            and "0" in values
            and table.values(column + 1)
            and all(map(str.isdecimal, table.values(column + 1)))
        )
        if split_decimal:
            cause = f"{name} seems to use commas both between cells and as decimal marks."
            raise InputError(cause, "Save it with tabs or semicolons, or add a header.")


def _check_extra_cells(table: RawTable, line: int, cells: list[str]) -> None:
    extra = cells[table.width]
    if table.knows(extra) or (table.header and table.separator == "," and extra.isdecimal()):
        cause = f"{len(cells)} cells where other rows have {table.width}; {extra!r} has no column."
        raise table.text.error(line, cause, "Write one pair a row, and quote cells with commas.")


def _confidence_column(
    table: RawTable, others: list[int], last_name: int, asked: str | None
) -> int | None:
    if asked is not None:
        return None if asked == "none" else table.column(asked)
    for column in others:
        heading, values = table.heading(column), table.values(column)
        numeric = 2 * sum(number(value) is not None for value in values) > len(values)
        if numeric and (SCORE_HEADING.search(heading) if heading else column > last_name):
            return column
    return None


def _correlation_column(table: RawTable, others: list[int]) -> int | None:
    return next((c for c in others if _CORRELATION_HEADING.search(table.heading(c))), None)


def _confidence(table: RawTable, line: int, cell: str) -> float:
    value = number(cell)
    if value is None and not is_missing(cell):
        advice = "Mend it, or pass `confidence='none'`."
        raise table.text.error(line, f"the confidence {cell!r} is not a number.", advice)
    return nan if value is None else value


def _experiments(methods: list[str], papers: list[str]) -> Assays:
    """Pair methods with papers, unless there are several: a row does not say which used which."""
    if len(methods) == 1:
        return tuple((methods[0], paper) for paper in papers or [""])
    return (*((method, "") for method in methods), *(("", paper) for paper in papers))
