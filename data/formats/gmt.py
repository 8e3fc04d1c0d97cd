"""Find the cell that holds a GMT line's first member, as files made by hand omit some cells."""

import re
from collections.abc import Sequence

from ppiscope.data.names.id_kinds import usual_kind
from ppiscope.data.names.syntax import MISSING, Identify

NAME, DESCRIPTION, MEMBERS = range(3)  # the columns of a proper file

_MEMBERS_SAMPLED = 5  # of each set
_LEAST_KNOWN_BESIDE_MEMBERS = 0.5
_FEW_SETS = 2  # so few may begin with the same member by chance


def member_name(cell: str) -> str:
    """Remove the weight that Enrichr may put after a member, as in TP53,1.0."""
    return re.sub(r",\d+\.\d+$", "", cell)


def holds_members(rows: Sequence[list[str]], column: int, identify: Identify) -> bool:
    """Tell whether this column's cells are names like those of the members that follow them."""
    rows = [row for row in rows if len(row) > column]
    cells = [member_name(row[column].strip()) for row in rows]
    members = [
        member_name(cell.strip())
        for row in rows
        for cell in row[MEMBERS : MEMBERS + _MEMBERS_SAMPLED]
        if cell.strip()
    ]
    if not members or usual_kind(cells) != usual_kind(members) or _describes_sets(rows, column):
        return False
    known_share = _share_known(cells, identify)
    return known_share > _LEAST_KNOWN_BESIDE_MEMBERS * _share_known(members, identify)


def _share_known(names: Sequence[str], identify: Identify) -> float:
    known = [name.casefold() not in MISSING and identify(name) is not None for name in names]
    return sum(known) / len(known)


def _describes_sets(rows: Sequence[list[str]], column: int) -> bool:
    """Tell whether the cells are a constant, a count or a word of their set's name.

    Any of those may spell a gene's name or id by chance.
    """
    cells = [row[column].strip() for row in rows]
    if len(cells) > _FEW_SETS and len(set(cells)) == 1:
        return True
    sizes = [str(sum(map(bool, row[MEMBERS:]))) for row in rows]
    serial_numbers = [str(number) for number in range(1, len(rows) + 1)]
    if cells in (sizes, serial_numbers):
        return True
    if column == NAME:
        return False
    return all(row[column] in (row[NAME], *re.split(r"[\W_]+", row[NAME])) for row in rows)
