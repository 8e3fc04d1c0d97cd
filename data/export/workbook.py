"""Write a report as a workbook, with a sheet for each table and one for the text."""

import re
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from ppiscope.core.errors import UsageError
from ppiscope.core.monitor import Monitor
from ppiscope.core.text import printable
from ppiscope.data.export.document import Document
from ppiscope.data.export.table import Table
from ppiscope.data.export.text import counted_batches, plain
from ppiscope.data.files.atomic import replacing

# Excel's limits.
_MOST_ROWS = 1_048_575  # below the headings
_LONGEST_CELL = 32_767
_LONGEST_TITLE = 28  # of 31, which leaves room for a number

# Widths of columns, in characters.
_NARROWEST = 9
_WIDEST = 45
_PROSE_WIDTH = 110

_FORBIDDEN_IN_TITLES = re.compile(r"[][:*?/\\']")
_ABOUT = "About"
_OPTIONS = {"constant_memory": True, "strings_to_formulas": False, "strings_to_urls": False}


def write_workbook(path: Path, document: Document, force: bool, monitor: Monitor) -> None:
    with replacing(path, force, monitor) as partial, TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(partial, _OPTIONS | {"tmpdir": scratch})
        for block in document.blocks:
            if block.table and not block.is_excerpt:
                sheet = book.add_worksheet(_free_title(block.title, book.sheetnames))
                _write_table(book, sheet, block.table, monitor)
        _write_words(book, document)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps


def _free_title(title: str, taken: Collection[str]) -> str:
    """Return a title that Excel allows, with a number after it if it is taken."""
    stem = _FORBIDDEN_IN_TITLES.sub(" ", printable(title))[:_LONGEST_TITLE].strip()
    used = {name.casefold() for name in (*taken, _ABOUT, "")}
    name = stem
    copies = 1
    while name.casefold() in used:
        copies += 1
        name = f"{stem} {copies}"
    return name


def _write_table(book: Any, sheet: Any, table: Table, monitor: Monitor) -> None:
    bold = book.add_format({"bold": True})
    as_text = book.add_format({"num_format": "@"})
    widths = [len(name) + 3 for name in table.columns]
    row = 0
    for column, name in enumerate(table.columns):
        sheet.write_string(0, column, printable(name), bold)
    for batch in counted_batches(table, "Writing rows", monitor):
        if row + len(batch) > _MOST_ROWS:
            raise UsageError(f"A sheet holds at most {_MOST_ROWS:,} rows.", "Save it as .tsv.")
        for cells in zip(*(column.cells(batch) for column in table.fields), strict=True):
            row += 1
            for column, cell in enumerate(map(plain, cells)):
                if isinstance(cell, str) and cell:
                    if len(cell) > _LONGEST_CELL:
                        raise UsageError("A cell is too long for a workbook.", "Save it as .tsv.")
                    sheet.write_string(row, column, cell, as_text)  # so that SEPT2 stays no date
                    widths[column] = max(widths[column], len(cell) + 1)
                elif cell is not None:
                    sheet.write(row, column, cell)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(max(width, _NARROWEST), _WIDEST))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, row, len(widths) - 1)


def _write_words(book: Any, document: Document) -> None:
    sheet = book.add_worksheet(_ABOUT)
    bold = book.add_format({"bold": True})
    prose = book.add_format({"text_wrap": True, "valign": "top"})
    lines = [(document.title, bold), (document.subtitle, prose)]
    for block in document.blocks:
        if block.text:
            lines += [("", prose), (block.title, bold)]
            lines += [(paragraph, prose) for paragraph in block.text]
    lines += [("", prose), ("The command that repeats this", bold), (document.command, prose)]
    sheet.set_column(0, 0, _PROSE_WIDTH)
    for row, (text, style) in enumerate(lines):
        sheet.write_string(row, 0, printable(text), style)
