"""The sentences that say how a table was read. None needs its names to be matched."""

from pathlib import Path

import numpy as np

from ppiscope.analysis.experiments.table_source import TableSource
from ppiscope.core.parameters import parameter
from ppiscope.data.tables.comparisons.contrasts import Contrast
from ppiscope.data.tables.reading import ANNOTATED, RANK, VALUE

_MOST_UNUSED_NAMED = 8
_STRONGEST = 200  # rows of a ranking that the suggested cut keeps, of ten times as many or more


def file_notes(source: TableSource, rows: Contrast) -> list[str]:
    if not source.frame:
        return []
    notes, tool = list(source.frame.notes), f" ({rows.tool})" if rows.tool else ""
    if source.has_columns:
        size = len(source.frame.lines)
        notes.append(f"Read {size:,} rows of {source.name}{tool}, by its column {rows.name_label}.")
    return notes


def unused_notes(source: TableSource, rows: Contrast, lists_all: bool) -> list[str]:
    """Name the sheets and the columns that play no part in a reading."""
    notes = []
    if source.unused_sheets:
        notes.append(f"Unused sheets: {', '.join(source.unused_sheets)}.")
    named = rows.unused if lists_all else rows.unused[:_MOST_UNUSED_NAMED]
    if more := len(rows.unused) - len(named):
        notes.append(f"Unused columns: {', '.join(named)} and {more:,} more.")
    elif named:
        notes.append(f"Unused columns: {', '.join(named)}.")
    return notes


def counts_sentence(rows: Contrast, whose: str = "") -> str:
    tested, whose = int(rows.is_tested.sum()), whose and f" for {whose}"
    if rows.is_ranking:
        by = "their order" if rows.value_label == RANK else f"the column {rows.value_label}"
        return f"The {tested:,} rows{whose} are a ranking by {by}, with no cut."
    text = f"All {tested:,} rows{whose} are hits"
    if rows.cutoff:
        text = f"{rows.hit_count:,} of {tested:,} tested rows{whose} pass {rows.cutoff}"
    if rows.has_direction:
        up, down = rows.hits_going(1), rows.hits_going(-1)
        return f"{text}: {up:,} up and {down:,} down by {rows.value_label}."
    return f"{text}." if rows.cutoff else f"{text}, with no cut."


def background_words(source: TableSource, rows: Contrast) -> str:
    if file := source.reading.background_file:
        return f"the rows of {Path(file).name}"
    if source.reading.background == ANNOTATED:
        return "all annotated proteins"
    if source.has_whole_baits:
        return "the tested rows of all baits"
    if rows.is_whole:
        return "the tested rows"
    return "all annotated proteins" + (", as the table was cut before" if rows.cutoff else "")


def cut_advice(rows: Contrast) -> str:
    """For a ranking, where hits are needed."""
    is_signed = np.nanmin(rows.values, initial=0) < 0 and rows.value_label != RANK
    sizes = np.abs(rows.values) if is_signed else rows.values
    sizes = np.sort(sizes[rows.is_tested])[::-1]
    least = float(f"{sizes[min(_STRONGEST, len(sizes) // 10)]:.3g}") if len(sizes) else 0
    test = f"abs({VALUE})>={least:g}" if is_signed else f"{VALUE}>={least:g}"
    return f"{parameter('where', test)} makes hits of its strongest {(sizes >= least).sum():,}."


def nearest_miss(rows: Contrast) -> str:
    known = rows.significance[rows.is_tested & ~np.isnan(rows.significance)]
    if not len(known):
        return ""
    return f": {rows.significance_label} runs from {known.min():.3g} to {known.max():.3g}"


def unknown_names_advice(source: TableSource, rows: Contrast) -> str:
    if not source.has_columns:
        return ""
    return f"They were read from the column {rows.name_label}; `column=` chooses another."
