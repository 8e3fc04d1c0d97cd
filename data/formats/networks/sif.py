"""Read Cytoscape's SIF: a source, a relation, then one or more targets. A lone name is a node.

GraphML and Cytoscape's edge tables use the same relations.
"""

import re

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks.interactions import GENETIC, Interactions
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.syntax import SPACES, number, split
from ppiscope.data.tables.name_headings import is_heading

# Columns, from 0.
_SOURCE = 0
_RELATION_COLUMN = 1
_FIRST_TARGET = 2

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
    """Return why a relation does not join two proteins, or an empty string to keep it."""
    relation = relation.strip().casefold()
    if relation in ("gl", "genetic"):
        return "" if include_genetic else GENETIC
    return _NOT_BETWEEN_PROTEINS.get(relation, "")


def _separator(text: TextFile) -> str:
    if b"\t" in text.start:
        return "\t"
    for separator in ",;":  # as a spreadsheet saves it
        rows = (split(line, separator) for line in text.head[:_SAMPLE_LINES])
        relations = [cells[_RELATION_COLUMN] for cells in rows if len(cells) > _FIRST_TARGET]
        if relations and all(map(_RELATION.fullmatch, relations)):
            return separator
    return SPACES


def _sample_rows(text: TextFile) -> list[list[str]]:
    """Return the first rows that are neither comments nor lone names."""
    separator = _separator(text)
    lines = (line for line in text.head[:_SAMPLE_LINES] if not line.startswith("#"))
    rows = (_cells(line, separator) for line in lines)
    return [cells for cells in rows if len(cells) > 1]


def _cells(line: str, separator: str) -> list[str]:
    return [cell for cell in split(line, separator) if cell]


def recognises(text: TextFile, identify: Identify) -> bool:
    """Tell whether the second column holds relations, and what follows it is no score."""
    rows = _sample_rows(text)
    if not rows or any(len(cells) == 2 for cells in rows):
        return False
    first_row = rows[0]
    # Only every other cell is tested, as a relation's heading could be any word.
    if all(map(is_heading, first_row[::2])) or _EDGE_TABLE_HEADINGS.intersection(first_row):
        return False
    relations = {cells[_RELATION_COLUMN] for cells in rows}
    if any(identify(cell) is not None and not _RELATION.fullmatch(cell) for cell in relations):
        return False
    later_targets = (cell for cells in rows for cell in cells[_FIRST_TARGET + 1 :])
    if any(identify(cell) is None and number(cell) is not None for cell in later_targets):
        return False
    if all(map(_RELATION.fullmatch, relations)):
        return True
    known_targets = sum(identify(cells[_FIRST_TARGET]) is not None for cells in rows)
    relations_repeat = len(relations) <= max(1, len(rows) // 3)
    return 2 * known_targets > len(rows) and relations_repeat


def read(text: TextFile, interactions: Interactions) -> None:
    separator = _separator(text)
    for line_number, line in text.lines():
        cells = _cells(line, separator)
        if not cells or line.startswith("#"):
            continue
        if len(cells) == 1:
            interactions.isolated.append(interactions.node(cells[_SOURCE], text, line_number))
            continue
        source_name, relation, *target_names = cells
        if not target_names:
            raise text.error(line_number, "a SIF row needs a source, a relation and a target.")
        if reason := reason_to_drop(relation, interactions.options.include_genetic):
            interactions.drop(reason, len(target_names))
            continue
        source = interactions.node(source_name, text, line_number)
        for name in target_names:
            target = interactions.node(name, text, line_number)
            interactions.add(source, target, experiments=((relation, ""),))
