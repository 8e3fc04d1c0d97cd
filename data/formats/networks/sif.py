"""Cytoscape's SIF: a source, a relation, then one or more targets. A lone name is a node.

GraphML and Cytoscape's edge tables use the same relations.
"""

import re

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks.interactions import GENETIC, Interactions
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.syntax import SPACES, number, split
from ppiscope.data.tables.name_headings import is_heading

_SAMPLE_LINES = 500
_EDGE_TABLE_HEADINGS = {"SUID", "shared name"}  # Cytoscape's, which has relations second too
_RELATION = re.compile(r"pp|pd|pr|rc|cr|gl|pm|mp|ppi|interacts?.*|binds?.*|.*-(with|of)", re.I)
# The codes of Cytoscape's manual, then Pathway Commons' relations that join no two proteins.
_NOT_BETWEEN_PROTEINS = {
    "pd": "protein-DNA",
    "pr": "protein-reaction",
    "rc": "reaction-compound",
    "cr": "reaction-compound",
    "pm": "protein-metabolite",
    "mp": "protein-metabolite",
    "protein-dna": "protein-DNA",
    "protein-rna": "protein-RNA",
    "controls-expression-of": "control of expression",
    "consumption-controlled-by": "protein-metabolite",
    "controls-production-of": "protein-metabolite",
    "controls-transport-of-chemical": "protein-metabolite",
    "chemical-affects": "protein-metabolite",
    "reacts-with": "reaction-compound",
    "used-to-produce": "reaction-compound",
}


def reason_to_drop(relation: str, include_genetic: bool) -> str:
    """Why a relation is no interaction between two proteins; empty if it is to be kept."""
    relation = relation.strip().casefold()
    if relation in ("gl", "genetic"):
        return "" if include_genetic else GENETIC
    return _NOT_BETWEEN_PROTEINS.get(relation, "")


def _separator(text: TextFile) -> str:
    if b"\t" in text.start:
        return "\t"
    for separator in ",;":  # as a spreadsheet saves it
        rows = (split(line, separator) for line in text.head[:_SAMPLE_LINES])
        relations = [cells[1] for cells in rows if len(cells) > 2]
        if relations and all(map(_RELATION.fullmatch, relations)):
            return separator
    return SPACES


def _rows(text: TextFile) -> list[list[str]]:
    separator = _separator(text)
    lines = (line for line in text.head[:_SAMPLE_LINES] if not line.startswith("#"))
    return [cells for line in lines if (cells := _cells(line, separator))]


def _cells(line: str, separator: str) -> list[str]:
    return [cell for cell in split(line, separator) if cell]


def recognises(text: TextFile, identify: Identify) -> bool:
    """True when the middle column holds relations, and what follows it is no score."""
    rows = [cells for cells in _rows(text) if len(cells) > 1]
    if not rows or any(len(cells) == 2 for cells in rows) or all(map(is_heading, rows[0][::2])):
        return False
    if _EDGE_TABLE_HEADINGS.intersection(rows[0]):
        return False
    middles = {cells[1] for cells in rows}
    if any(identify(cell) is not None and not _RELATION.fullmatch(cell) for cell in middles):
        return False
    if any(identify(cell) is None and number(cell) is not None for r in rows for cell in r[3:]):
        return False
    if all(map(_RELATION.fullmatch, middles)):
        return True
    targets_known = 2 * sum(identify(cells[2]) is not None for cells in rows) > len(rows)
    return targets_known and len(middles) <= max(1, len(rows) // 3)


def read(text: TextFile, interactions: Interactions) -> None:
    separator = _separator(text)
    for line_number, line in text.lines():
        cells = _cells(line, separator)
        if not cells or line.startswith("#"):
            continue
        if len(cells) == 2:
            raise text.error(line_number, "a SIF row needs a source, a relation and a target.")
        if cells[2:] and (why := reason_to_drop(cells[1], interactions.options.include_genetic)):
            interactions.drop(why, len(cells[2:]))
            continue
        source = interactions.node(cells[0], text, line_number)
        if len(cells) == 1:
            interactions.isolated.append(source)
        for name in cells[2:]:
            target = interactions.node(name, text, line_number)
            interactions.add(source, target, experiments=((cells[1], ""),))
