"""A pandas DataFrame or Series, or a dict, as a `Frame`."""

import sys
from collections.abc import Collection, Iterable, Mapping
from itertools import zip_longest
from math import isnan
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

from ppiscope.core.errors import InputError, UsageError
from ppiscope.data.tables.cells.frame import Frame
from ppiscope.data.tables.cells.syntax import is_fraction
from ppiscope.data.tables.reading import LIST, VALUE

if TYPE_CHECKING:
    import pandas as pd

PythonTable: TypeAlias = "pd.DataFrame | pd.Series | Mapping[Any, Any]"


def is_python_table(given: object) -> TypeGuard[PythonTable]:
    """Tell a dict, a DataFrame or a Series. Whoever has the last two has imported pandas."""
    pandas = sys.modules.get("pandas")
    is_pandas = pandas is not None and isinstance(given, pandas.DataFrame | pandas.Series)
    return is_pandas or isinstance(given, Mapping)


def frame_of(given: PythonTable) -> Frame:
    """Write a table's cells as text, so that it is read by the same rules as a file."""
    if isinstance(given, Mapping):
        return _frame_of_dict(given)
    return _frame_of_pandas(given)


def _frame(name: str, columns: list[tuple[str, list[str]]]) -> Frame:
    if not any(cells for _, cells in columns):
        raise InputError(f"{name.replace('the', 'The', 1)} is empty.")
    rows = list(zip_longest(*(cells for _, cells in columns), fillvalue=""))
    headings = [heading for heading, _ in columns]
    padded = list(zip(*rows, strict=True))
    return Frame(name, headings, padded, range(1, len(rows) + 1), usual_mark=".")


def _frame_of_dict(given: Mapping[Any, Any]) -> Frame:
    """Read a dict of values by name, of lists of names by comparison, or of columns by heading."""
    keys = list(map(cell_text, given))
    if not any(map(_is_a_list, given.values())):
        return _frame("the dict", [("names", keys), (VALUE, list(map(cell_text, given.values())))])
    if not all(map(_is_a_list, given.values())):
        raise _not_a_table(given)
    lists = [_cells_of(cells) for cells in given.values()]
    table = _frame("the dict", list(zip(keys, lists, strict=True)))
    if len(set(map(len, lists))) == 1 and not all(map(_could_be_names, lists)):
        return table
    names = [name for cells in lists for name in cells]
    labels = [key for key, cells in zip(keys, lists, strict=True) for _ in cells]
    return _frame("the dict", [("names", names), (LIST, labels)])


def _is_a_list(given: object) -> bool:
    return isinstance(given, Collection) and not isinstance(given, str | Mapping)


def _cells_of(given: Collection[object]) -> list[str]:
    cells = list(map(cell_text, given))
    return sorted(cells) if isinstance(given, set | frozenset) else cells


def _could_be_names(cells: list[str]) -> bool:
    """Tell a list of names or Entrez ids from a column of fractions or of repeated labels."""
    return not any(map(is_fraction, cells)) and 2 * len(set(cells)) > len(cells)


def _frame_of_pandas(given: "pd.DataFrame | pd.Series") -> Frame:
    """Take the index for a column too, unless it only numbers the rows."""
    import pandas as pd

    table = given.to_frame(given.name or "") if isinstance(given, pd.Series) else given
    has_text = not all(map(pd.api.types.is_numeric_dtype, table.dtypes))
    columns = [(heading, pd.Series(cells)) for heading, cells in table.items()]
    for level in reversed(range(table.index.nlevels)):
        index = table.index.get_level_values(level)
        is_of_integers = pd.api.types.is_integer_dtype(index)
        counts_rows = isinstance(index, pd.RangeIndex) or (is_of_integers and has_text)
        if index.name not in table.columns and (index.name or not counts_rows):
            columns.insert(0, (index.name or "", index.to_series()))
    texts = []
    for heading, cells in columns:
        words = heading if isinstance(heading, tuple) else [heading]
        filled = cells.astype(object).where(cells.notna(), "")
        texts.append((" ".join(map(str, words)), list(map(_text, filled))))
    return _frame("the DataFrame", texts)


def cell_text(cell: object) -> str:
    """Write a name or a number as text, and None or NaN as none. Anything else is refused."""
    if cell is None or (isinstance(cell, Real) and isnan(cell)):
        return ""
    if not isinstance(cell, str | Real) and type(cell).__module__ != "numpy":
        raise _not_a_table(cell)
    return _text(cell)


def _text(cell: object) -> str:
    """Write a cell as text. A column of Entrez ids with a gap in it has become one of floats."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def _not_a_table(given: object) -> UsageError:
    advice = "Give a list of names, a dict of such lists or of values by name, or a DataFrame."
    if type(given).__name__ == "AnnData":
        advice = "For its markers, give scanpy.get.rank_genes_groups_df(adata, None)."
    return UsageError(f"No names can be read from this {type(given).__name__}.", advice)


def items_of(given: Any) -> list[Any]:
    """List the items of a collection of names, or refuse what is no such collection."""
    if not isinstance(given, Iterable):
        raise _not_a_table(given)
    return list(given)
