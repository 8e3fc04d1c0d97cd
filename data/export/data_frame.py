"""Convert a table to a pandas DataFrame, or to HTML for a notebook."""

from html import escape
from itertools import islice
from typing import TYPE_CHECKING

from ppiscope.core.errors import UsageError
from ppiscope.data.export.table import Cell, Table
from ppiscope.data.export.text import cell_text

if TYPE_CHECKING:
    import pandas as pd

_DTYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean", list: "object"}
_ROWS_SHOWN = 20
_LONGEST_CELL = 80


def data_frame(table: Table) -> "pd.DataFrame":
    try:
        import pandas as pd
    except ModuleNotFoundError:
        raise UsageError("This needs pandas.", "Install ppiscope[pandas].") from None
    records = list(table.records)
    columns = {}
    for column in table.fields:
        values = list(map(column.value, records))
        if column.kind is list:
            values = [list(names or ()) for names in values]
        columns[column.name] = pd.Series(values, dtype=_DTYPES[column.kind])
    return pd.DataFrame(columns)


def notebook_table(table: Table, caption: str) -> str:
    """Return the table's first rows as HTML, without its minor columns."""
    fields = [column for column in table.fields if not column.is_minor]
    records = list(islice(table.records, _ROWS_SHOWN + 1))
    rows = ["".join(f"<th>{escape(column.name)}</th>" for column in fields)]
    for record in records[:_ROWS_SHOWN]:
        texts = [_short_text(column.cell(record)) for column in fields]
        rows.append("".join(f"<td>{escape(text)}</td>" for text in texts))
    if len(records) > _ROWS_SHOWN:
        caption = f"The first {_ROWS_SHOWN} rows; to_pandas() has all. {caption}"
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table>{body}</table><p>{escape(caption)}</p>"


def _short_text(cell: Cell) -> str:
    text = cell_text(cell).replace("|", " ")
    if len(text) > _LONGEST_CELL:
        return f"{text[:_LONGEST_CELL]}…"
    return text
