"""Write a network as GraphML that Cytoscape, Gephi and networkx all read correctly."""

import json
import math
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from html import escape
from operator import itemgetter
from pathlib import Path
from typing import Any

from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.core.text import printable
from ppiscope.data.export.table import Cell, Column, Graph, Table
from ppiscope.data.export.text import counted_batches, open_export, plain
from ppiscope.data.files.atomic import replacing

# Gephi deletes an edge whose `weight` is 0. `exact_weight` keeps the true value.
LEAST_WEIGHT = 1e-9

_OPENING = """\
<?xml version="1.0" encoding="utf-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://graphml.graphdrawing.org/xmlns
  http://graphml.graphdrawing.org/xmlns/1.0/graphml.xsd">
"""
_TYPE_NAMES = {bool: "boolean", int: "long", float: "double"}


def write_graphml(
    path: Path, graph: Graph, provenance: Mapping[str, Any], force: bool, monitor: Monitor = SILENT
) -> None:
    """Write a graph in one pass over its nodes and edges, holding none of their XML in memory."""
    keys = _Keys()
    with (
        replacing(path, force, monitor) as partial,
        open_export(partial) as file,
        tempfile.TemporaryFile(
            "w+", encoding="utf-8", errors="replace", dir=partial.parent
        ) as body,
    ):
        # The keys must come first, and only those that some node or edge uses are wanted.
        body.writelines(_graph_lines(graph, graph.name or path.stem, provenance, keys, monitor))
        file.write(_OPENING)
        file.writelines(keys.declarations())
        body.seek(0)
        shutil.copyfileobj(body, file)
        file.write("</graphml>\n")


class _Keys:
    """This formats attributes as <data> elements, and records the keys that they use."""

    def __init__(self) -> None:
        self._kinds: dict[tuple[str, str], type] = {}

    def data(self, owner: str, columns: Iterable[Column[Any]], records: list[Any]) -> list[str]:
        """Return each record's <data> elements as one string. `owner` is graph, node or edge."""
        elements_by_column = []
        for column in columns:
            texts = _texts(replace(column, blank=None).cells(records))
            if all(text is None for text in texts):
                continue
            self._kinds.setdefault((owner, column.name), column.kind)
            start = f'<data key="{_key_id(owner, column.name)}">'
            elements = ["" if text is None else f"{start}{text}</data>" for text in texts]
            elements_by_column.append(elements)
        if not elements_by_column:
            return [""] * len(records)
        return list(map("".join, zip(*elements_by_column, strict=True)))

    def declarations(self) -> Iterator[str]:
        for (owner, name), kind in self._kinds.items():
            yield (
                f'<key id="{_key_id(owner, name)}" for="{owner}" attr.name="{_quoted(name)}"'
                f' attr.type="{_TYPE_NAMES.get(kind, "string")}"/>\n'
            )


def _texts(cells: list[Any]) -> list[str | None]:
    """Return a column's cells as XML text, with fast paths for floats and for safe strings."""
    kinds = set(map(type, cells))
    if kinds == {float}:
        return [repr(cell) if math.isfinite(cell) else None for cell in cells]
    if kinds == {str}:
        joined = "".join(cells)
        if joined == _quoted(joined):
            return cells
    return [_text(plain(cell)) for cell in cells]


def _text(value: Cell) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool):
        return str(value).lower()
    return escape(str(value), quote=False)


@cache
def _key_id(owner: str, name: str) -> str:
    """Return a key's id. It is not the usual d0, d1 and so on: Gephi takes d3 and d7 for labels."""
    return f"{owner}_{_quoted(name)}"


def _quoted(text: str) -> str:
    return escape(printable(text))


def _graph_lines(
    graph: Graph, name: str, provenance: Mapping[str, Any], keys: _Keys, monitor: Monitor
) -> Iterator[str]:
    # Cytoscape names the network by its id, and gives any data to the last node or edge opened.
    yield f'<graph id="{_quoted(name)}" edgedefault="undirected">\n'
    facts = _graph_facts(provenance)
    columns: list[Column[Any]] = [Column(key, type(facts[key]), itemgetter(key)) for key in facts]
    [graph_data] = keys.data("graph", columns, [facts])
    yield graph_data + "\n"
    quote_id = lru_cache(None)(_quoted)  # an id recurs in each of its edges
    yield from _node_lines(graph.nodes, keys, quote_id, monitor)
    yield from _edge_lines(graph.edges, keys, quote_id, monitor)
    yield "</graph>\n"


def _node_lines(
    table: Table, keys: _Keys, quote_id: Callable[[Any], str], monitor: Monitor
) -> Iterator[str]:
    identifier, *columns = (column for column in table.fields if column.in_graph)
    label = next((column for column in columns if column.name == "name"), identifier)
    columns.insert(0, replace(label, name="label"))
    for nodes in counted_batches(table, "Writing proteins", monitor):
        ids = map(quote_id, identifier.cells(nodes))
        rows = zip(ids, keys.data("node", columns, nodes), strict=True)
        yield "".join(f'<node id="{node}">{data}</node>\n' for node, data in rows)


def _edge_lines(
    table: Table, keys: _Keys, quote_id: Callable[[Any], str], monitor: Monitor
) -> Iterator[str]:
    source, target, *columns = (column for column in table.fields if column.in_graph)
    columns = _with_positive_weight(columns)
    for edges in counted_batches(table, "Writing edges", monitor):
        sources = map(quote_id, source.cells(edges))
        targets = map(quote_id, target.cells(edges))
        rows = zip(sources, targets, keys.data("edge", columns, edges), strict=True)
        yield "".join(f'<edge source="{a}" target="{b}">{data}</edge>\n' for a, b, data in rows)


def _graph_facts(provenance: Mapping[str, Any]) -> dict[str, Any]:
    """Flatten the record to plain values: each setting stands alone, and the rest becomes JSON."""
    facts = {key: value for key, value in provenance.items() if key != "settings"}
    facts.update(provenance["settings"])
    for key, value in facts.items():
        if isinstance(value, list | dict):
            value = json.dumps(value)
        facts[key] = plain(value)
    return facts


def _with_positive_weight(columns: Sequence[Column[Any]]) -> list[Column[Any]]:
    """Raise any `weight` column to LEAST_WEIGHT, and add its true values as `exact_weight`."""
    exact = next((column for column in columns if column.name == "weight"), None)
    if exact is None:
        return list(columns)

    def positive(edge: Any) -> float | None:
        weight = exact.value(edge)
        return None if weight is None else max(float(weight), LEAST_WEIGHT)

    floored = [replace(column, value=positive) if column is exact else column for column in columns]
    return [*floored, replace(exact, name="exact_weight")]
