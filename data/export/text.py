"""Write a table as TSV, CSV or JSON, with a record of how it was made."""

import csv
import json
import math
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sized
from pathlib import Path
from typing import Any, TextIO

from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.text import printable
from ppiscope.data.export.table import Cell, Table
from ppiscope.data.files.atomic import replacing

# Called after the rows are read, since computing them can add notes.
Provenance = Callable[[], Mapping[str, Any]]

_FORMULA = re.compile(r"\s*[=+\-@]")
_RISKY_START = re.compile(r'\n[ =+\-@"]')


def plain(value: Any) -> Cell:
    """Convert a NumPy scalar to Python's, NaN or infinity to None, and text to printable text."""
    if hasattr(value, "item"):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return None
    cell: Cell = printable(value) if isinstance(value, str) else value
    return cell


def cell_text(value: Cell) -> str:
    value = plain(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6g}"
    return "NA" if value is None else str(value)


def _spreadsheet_text(value: Cell) -> str:
    """Return a cell's text, after an apostrophe if a spreadsheet could run it as a formula."""
    text = cell_text(value)
    if isinstance(value, str) and _FORMULA.match(text):
        return "'" + text
    # A spreadsheet would strip a leading quote, then run what follows or swallow later cells.
    return "'" + text if text.startswith('"') else text


def _texts(cells: list[Any], for_spreadsheet: bool) -> list[str]:
    """Return a column's cells as text, with fast paths for floats and for safe strings."""
    kinds = set(map(type, cells))
    if kinds == {float}:
        return [f"{cell:.6g}" if math.isfinite(cell) else "NA" for cell in cells]
    if kinds == {str} and "".join(cells).isprintable():
        if not for_spreadsheet:
            return cells
        if not _RISKY_START.search("\n" + "\n".join(cells)):
            return cells
    to_text = _spreadsheet_text if for_spreadsheet else cell_text
    return list(map(to_text, cells))


def tsv_lines(
    table: Table, for_spreadsheet: bool = False, monitor: Monitor = SILENT
) -> Iterator[str]:
    """Yield the header line, and then the rows' lines, several in each string."""
    yield "\t".join(_texts(table.columns, for_spreadsheet)) + "\n"
    for batch in counted_batches(table, "Writing rows", monitor):
        columns = [_texts(column.cells(batch), for_spreadsheet) for column in table.fields]
        yield "\n".join(map("\t".join, zip(*columns, strict=True))) + "\n"


def counted_batches(table: Table, stage: str, monitor: Monitor) -> Iterator[list[Any]]:
    """Yield the table's records in batches, and report the progress to `monitor`."""
    total = len(table.records) if isinstance(table.records, Sized) else 0
    done = 0
    for batch in table.batches():
        monitor.step(stage, done, total)
        yield batch
        done += len(batch)


def _json(value: Any) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def sidecar(path: Path) -> Path:
    return path.with_name(path.name + ".json")


def files_in_the_way(path: Path) -> list[Path]:
    """List the existing files that saving to `path` would replace, with a table's sidecar."""
    written = [path]
    if path.suffix.lower() in (".tsv", ".csv"):
        written.append(sidecar(path))
    # Unlike Path.exists, this does not raise for a name too long or a folder closed to the user.
    return [file for file in written if os.path.exists(file)]  # noqa: PTH110


def open_export(path: Path) -> TextIO:
    """Open a file for UTF-8 text. A file name's other bytes are written as question marks."""
    return path.open("w", encoding="utf-8", errors="replace")


def write_text(
    path: Path, table: Table, provenance: Provenance, force: bool, monitor: Monitor = SILENT
) -> None:
    """Write a table as TSV or CSV, by the extension, and its provenance in a JSON sidecar."""
    lines = tsv_lines(table, for_spreadsheet=True, monitor=monitor)
    with replacing(sidecar(path), force) as record, replacing(path, force, monitor) as partial:
        with open_export(partial) as file:
            if path.suffix.lower() == ".csv":
                rows = (line.split("\t") for batch in lines for line in batch[:-1].split("\n"))
                csv.writer(file, lineterminator="\n").writerows(rows)
            else:
                file.writelines(lines)
        with open_export(record) as file:
            file.write(_json(provenance()))


def write_json(
    path: Path, table: Table, provenance: Provenance, force: bool, monitor: Monitor = SILENT
) -> None:
    names = table.columns
    records = monitor.each("Writing rows", table.records)
    rows = [dict(zip(names, map(plain, table.row(record)), strict=True)) for record in records]
    with replacing(path, force, monitor) as partial, open_export(partial) as file:
        file.write(_json({**provenance(), "rows": rows}))
