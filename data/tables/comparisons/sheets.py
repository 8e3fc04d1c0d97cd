"""Which sheets of a workbook are its comparisons."""

from collections import Counter
from collections.abc import Mapping

from ppiscope.core.errors import Answer, UnclearTableError
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.columns.names import NameColumns
from ppiscope.data.tables.role_words import ColumnRole, names_a_figure, possible_roles


def comparison_sheets(
    file: str, frames: Mapping[str, Frame | None], identify: Identify
) -> dict[str, Frame]:
    """Take the sheets that hold proteins, by title, if they are tables of one kind.

    A sheet that could not be read is None. It may be the one that is meant, so the reading stops.
    """
    readable = {title: frame for title, frame in frames.items() if frame}
    tables = {title: frame for title, frame in readable.items() if _holds_proteins(frame, identify)}
    kinds = {_kind(frame) for frame in tables.values()}
    if len(readable) == len(frames) and len(kinds) == 1 and not _has_excerpt(list(tables.values())):
        return tables
    answers = [
        Answer("sheet", title, frame.listed()[:80] if frame else "")
        for title, frame in frames.items()
    ]
    raise UnclearTableError(f"{file} has several sheets, which are not alike.", answers)


def _holds_proteins(frame: Frame, identify: Identify) -> bool:
    """Tell a table or a list from a legend. One with a test or a change may be of any species."""
    if _kind(frame):
        return True
    columns = NameColumns(frame, identify)
    return any(2 * columns.known_rows(c) > len(frame.sample(c)) for c in columns.compared)


def _kind(frame: Frame) -> frozenset[tuple[ColumnRole, int]]:
    """Count a table's tests and changes by their role, whatever their labels are."""
    headings = (frame.bare_headings[column] for column in frame.numeric)
    roles = Counter(
        possible_roles(heading)[0].role for heading in headings if names_a_figure(heading)
    )
    return frozenset(roles.items())


def _has_excerpt(frames: list[Frame]) -> bool:
    """Tell whether a sheet only repeats rows of the longest, as one of significant rows does."""
    longest = max(frames, key=lambda frame: len(frame.lines))
    shorter = [frame for frame in frames if len(frame.lines) < len(longest.lines)]
    if not shorter or not _kind(longest):
        return False
    rows = set(zip(*longest.columns, strict=True))
    return any(rows.issuperset(zip(*frame.columns, strict=True)) for frame in shorter)
