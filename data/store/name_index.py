"""Look up the proteins that have a name, in this species or as orthologues of another's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Generic, TypeVar

from ppiscope.data.names.records import Kind, NameRow, Orthologue
from ppiscope.data.store.file import Store

_NAMES_AT_ONCE = 900  # older SQLite allows 999 parameters
_MOST_REMEMBERED = 300_000
_EVERY_KIND = ", ".join(str(int(kind)) for kind in Kind)  # named, so that SQLite uses its index


R = TypeVar("R", NameRow, Orthologue)


class NameIndex(Generic[R]):
    """This is a case-insensitive index of names, which queries in batches and remembers rows.

    `selection` is a SELECT that lacks its last condition, or empty if there is no such table.
    """

    def __init__(self, store: Store, selection: str, row: type[R]) -> None:
        self._store = store
        self._selection = selection
        self._row: type[R] = row
        self._known: dict[str, list[R]] = {}

    def __getitem__(self, name: str) -> list[R]:
        key = name.casefold()
        rows = self._known.get(key)
        if rows is None:
            rows = self._fetch([key])[key]
        return rows

    def prefetch(self, names: Iterable[str]) -> None:
        self._fetch({name.casefold() for name in names} - self._known.keys())

    def _fetch(self, keys: Collection[str]) -> dict[str, list[R]]:
        rows: defaultdict[str, list[R]] = defaultdict(list)
        ordered = sorted(keys) if self._selection else []
        for start in range(0, len(ordered), _NAMES_AT_ONCE):
            batch = ordered[start : start + _NAMES_AT_ONCE]
            sql = f"{self._selection} folded IN ({','.join('?' * len(batch))})"
            for key, *row in self._store.query(sql, batch):
                rows[key].append(self._row._make(row))
        fetched = {key: rows[key] for key in keys}
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        self._known.update(fetched)
        return fetched


def own_names(store: Store) -> NameIndex[NameRow]:
    selection = f"SELECT folded, kind, name, protein FROM names WHERE kind IN ({_EVERY_KIND}) AND"
    return NameIndex(store, selection, NameRow)


def foreign_names(store: Store) -> NameIndex[Orthologue]:
    selection = "SELECT folded, species, name, protein FROM orthologues WHERE"
    if not store.manifest.orthologue_species:
        selection = ""
    return NameIndex(store, selection, Orthologue)
