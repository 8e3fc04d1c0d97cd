"""Telling a pull-down's table by its columns of baits and preys."""

import re
from collections.abc import Collection

from ppiscope.data.tables.cells.frame import Frame, heading_key
from ppiscope.data.tables.columns.tools import headed

_BAIT = re.compile(r"baits?(name|gene|id|protein|symbol)?")


def bait_column(frame: Frame, taken: Collection[int] = ()) -> int | None:
    """Find the column of baits. Beside one of preys, its heading may have other words too."""
    keys = enumerate(map(heading_key, frame.bare_headings))
    columns = [column for column, key in keys if _BAIT.fullmatch(key)]
    if not columns and has_preys(frame):
        columns = [column for column in headed(frame, ["Bait"]) if not frame.is_numeric(column)]
    return next((column for column in columns if column not in taken), None)


def has_preys(frame: Frame) -> bool:
    """Tell whether a column of text is headed as a bait's preys."""
    columns = headed(frame, ["Prey", "Preys", "PreyGene", "Interactor"])
    return not all(map(frame.is_numeric, columns))
