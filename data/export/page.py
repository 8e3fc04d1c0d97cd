"""Write a report as one web page, which needs no other file and no network."""

from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader

from ppiscope.core.monitor import Monitor
from ppiscope.core.text import printable
from ppiscope.data.export.document import Document
from ppiscope.data.export.table import Table
from ppiscope.data.export.text import cell_text, open_export, plain
from ppiscope.data.files.atomic import replacing

MOST_ROWS = 5000  # of one table; a browser sorts no more at once with ease
_NAMES_SHOWN = 12


class _Cell(NamedTuple):
    text: str
    exact: str = ""  # a number, as the commands print it
    more: tuple[str, ...] = ()  # the rest of a long list


class _Heading(NamedTuple):
    text: str
    is_number: bool


class _Grid(NamedTuple):
    headings: list[_Heading]
    rows: list[list[_Cell]]
    left_out: int  # rows beyond MOST_ROWS


def _cell(value: Any, kind: type) -> _Cell:
    if kind is list:
        names = list(map(printable, value or ()))
        return _Cell(", ".join(names[:_NAMES_SHOWN]), more=tuple(names[_NAMES_SHOWN:]))
    value = plain(value)
    if value is None:
        return _Cell("")
    if isinstance(value, float):
        rounded = float(f"{value:.3g}")  # parsed again, so that 1234 shows as 1230, not 1.23e+03
        return _Cell(f"{rounded:g}", exact=cell_text(value))
    return _Cell(cell_text(value))


def _grid(table: Table) -> _Grid:
    """Format a table's first MOST_ROWS rows, leaving out minor columns and empty ones."""
    records = iter(table.records)
    shown = list(islice(records, MOST_ROWS))
    headings = []
    columns = []
    for field in table.fields:
        if field.is_minor:
            continue
        cells = [_cell(field.value(record), field.kind) for record in shown]
        if any(cell.text for cell in cells):
            headings.append(_Heading(printable(field.name), is_number=field.kind in (int, float)))
            columns.append(cells)
    rows = [list(row) for row in zip(*columns, strict=True)]
    return _Grid(headings, rows, left_out=sum(1 for _ in records))


def write_page(path: Path, document: Document, force: bool, monitor: Monitor) -> None:
    blocks = document.blocks
    drawn = monitor.each("Drawing the figures", [block for block in blocks if block.svg])
    figures = {id(block): block.svg() for block in drawn if block.svg}
    listed = monitor.each("Writing the tables", blocks)
    grids = {id(block): _grid(block.table) for block in listed if block.table}
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["printable"] = printable
    page = templates.get_template("report.html").render(
        document=document,
        figure_of=lambda block: figures.get(id(block)),
        grid_of=lambda block: grids.get(id(block)),
    )
    with replacing(path, force, monitor) as partial, open_export(partial) as file:
        file.write(page)
