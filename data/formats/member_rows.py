"""Read tables that have a row for each member of each complex, as CYC2008 has."""

from collections import defaultdict
from collections.abc import Sequence

from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.provider_rows import heading_key
from ppiscope.data.tables.name_headings import is_heading

GROUP_HEADINGS = tuple(
    group + ending
    for group in ("complex", "cluster", "module")
    for ending in ("", "id", "_id", "name", "_name", "number", "_number")
)


def _names_groups(heading: str) -> bool:
    return heading_key(heading) in GROUP_HEADINGS


def group_column(header: Sequence[str]) -> int | None:
    """Return the column that names each row's complex, or None if this is no such header."""
    for column, heading in enumerate(header):
        if _names_groups(heading) and any(map(is_heading, set(header) - {heading})):
            return column
    return None


def members_by_group(
    header: Sequence[str], rows: Sequence[list[str]], group: int, identify: Identify
) -> dict[str, list[str]]:
    """Gather each group's members from the first other column that is mostly known names."""
    rows = [row for row in rows if len(row) > max(group, 1) and row[group].strip()]
    # A complex's number would pass for an Entrez id.
    candidates = [column for column, heading in enumerate(header) if not _names_groups(heading)]
    if not candidates:
        return {}

    def is_mostly_known(column: int) -> bool:
        known = sum(identify(row[column]) is not None for row in rows if column < len(row))
        return 2 * known > len(rows)

    member_column = next(filter(is_mostly_known, candidates), candidates[0])
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for row in rows:
        members = groups[row[group].strip()]
        if member_column < len(row):
            members.append(row[member_column])
    return dict(groups)
