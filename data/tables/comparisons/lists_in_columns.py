"""Tables whose columns are each a list of names."""

from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.columns.names import NameColumns, name_columns
from ppiscope.data.tables.columns.untested import LONG
from ppiscope.data.tables.reading import LIST, RANK
from ppiscope.data.tables.role_words import names_a_figure

_SHARED_NAMES = 0.9


def list_columns(columns: NameColumns) -> list[int]:
    """Find the columns that are each a list. There are none in a table of another shape."""
    frame = columns.frame
    if len(columns.candidates) < 2:
        return []
    if not any(frame.headings):
        named = name_columns(columns)
        return named if len(named) > 1 else []
    if columns.headed or any(names_a_figure(frame.headings[c]) for c in frame.numeric):
        return []
    lists = [c for c in columns.candidates if columns.looks_like_names(c) and columns.known_rows(c)]
    has_figures = not all(map(frame.counts_rows, frame.numeric))
    # Two columns of names beside figures are likelier pairs.
    if len(lists) < (3 if has_figures else 2):
        return []
    shares_known = [
        columns.known_rows(column) / len(columns.filled_sample(column)) for column in lists
    ]
    is_even = 3 * min(shares_known) >= max(shares_known)
    are_twins = all(columns.are_twins(lists[0], other) for other in lists[1:])
    return lists if is_even and not are_twins else []


def one_under_another(frame: Frame, lists: list[int]) -> Frame:
    """Stack lists into one column. With no header, they are one list that was typed as a block."""
    rows = []
    for column in lists:
        cells = zip(frame.lines, frame.columns[column], strict=True)
        filled = [(line, name) for line, name in cells if name]
        for rank, (line, name) in enumerate(filled, 1):
            rows.append((line, name, frame.labels[column], str(rank)))
    is_one_block = not any(frame.headings)
    if is_one_block:
        rows.sort(key=lambda row: row[0])
    lines, names, labels, ranks = zip(*rows, strict=True)
    stacked = Frame(frame.name, ["names"], [names], lines, frame.notes)
    if is_one_block:
        return stacked
    stacked = stacked.with_column(LIST, labels)
    # Long lists that all hold the same names, as scanpy's do, say something only by their order.
    usual_length = len(names) / len(lists)
    are_rankings = usual_length > LONG and usual_length >= _SHARED_NAMES * len(set(names))
    return stacked.with_column(RANK, ranks) if are_rankings else stacked
