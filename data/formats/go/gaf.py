"""GO annotation files, GAF 2.1 and 2.2."""

import re
from collections.abc import Iterator

from ppiscope.data.files.text import TextFile
from ppiscope.data.tables.cells.provider_rows import data_rows, first_rows

_REQUIRED = {1: "object id", 4: "GO id", 6: "evidence code"}
_HEADER_LINES = 500
_NOT_PROTEIN = re.compile(r"RNA|complex|transcript|ribozyme", re.I)
_DATE = re.compile(r"!\s*(?:date.generated|generated|date)[^:]*:\s*(\d{4})-?(\d\d)-?(\d\d)", re.I)


def recognises(text: TextFile) -> bool:
    """Tell a GAF by its header, or by a GO id in column 5 and an aspect in column 9."""
    if any("!gaf-version" in line for line in text.head[:_HEADER_LINES]):
        return True
    rows = (row for row in first_rows(text) if len(row) > 8)
    return any(row[4].strip().startswith("GO:") and row[8] in ("P", "F", "C") for row in rows)


def is_protein(database: str, object_type: str) -> bool:
    return not (_NOT_PROTEIN.search(database) or _NOT_PROTEIN.search(object_type))


def is_negated(cells: list[str]) -> bool:
    return "NOT" in cells[3].upper().split("|")


def taxon_of(cells: list[str]) -> str:
    return cells[12].partition("|")[0].rpartition(":")[2].strip()


def gaf_rows(text: TextFile) -> Iterator[list[str]]:
    for number, cells in data_rows(text):
        if len(cells) < 15:
            cause = f"a GAF row has 15 to 17 tab-separated columns, and this has {len(cells)}."
            raise text.error(number, cause, "Is it a GAF, and is it whole?")
        for column, meaning in _REQUIRED.items():
            cells[column] = cells[column].strip()
            if not cells[column]:
                raise text.error(number, f"column {column + 1}, the {meaning}, is empty.")
        yield cells


def gaf_release(text: TextFile) -> str:
    dates = filter(None, map(_DATE.match, text.head[:_HEADER_LINES]))
    return next(("-".join(date.groups()) for date in dates), "")
