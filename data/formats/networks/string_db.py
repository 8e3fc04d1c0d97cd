"""STRING's `protein.links` downloads, and the tables that its web site exports."""

import re
from collections.abc import Iterator

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks.interactions import Interactions, least_confidence
from ppiscope.data.formats.networks.options import GREATEST_SCORE
from ppiscope.data.names.records import Record
from ppiscope.data.names.species import common_name
from ppiscope.data.names.syntax import without_taxon
from ppiscope.data.tables.cells.syntax import SPACES, number, split

_CHANNELS = {
    "experimental": "STRING experiments",
    "experiments": "STRING experiments",
    "experimentally_determined_interaction": "STRING experiments",
    "database": "STRING databases",
    "database_annotated": "STRING databases",
    "textmining": "STRING text mining",
    "automated_textmining": "STRING text mining",
    "coexpression": "STRING co-expression",
}
_PAIR_HEADINGS = (["protein1", "protein2"], ["node1", "node2"])
_DEFAULT_MIN_SCORE = 400
_FIRST_LINES = 100
_ID_HEADING = re.compile("_(external|string)_id$")
_ID = re.compile(r"(\d+)\.\S")


def _header(text: TextFile) -> tuple[int, list[str]]:
    """The header's line number and headings; 0 and none for a file that is not STRING's."""
    for line_number, line in enumerate(text.head[:_FIRST_LINES], 1):
        header = re.split(r"[\s,;]+", line.lower().replace('"', "").strip("# \t,;"))
        if header[:2] in _PAIR_HEADINGS and "combined_score" in header:
            return line_number, header
    return 0, []


def recognises(text: TextFile) -> bool:
    return bool(_header(text)[1])


def release(text: TextFile) -> str:
    version = re.search(r"\bv(\d+\.\d+)", text.name)
    return f"STRING {version[1]}" if version else "STRING"


def _min_score(interactions: Interactions) -> float:
    asked = interactions.options.min_score
    return _DEFAULT_MIN_SCORE if asked is None else asked


def _strong_lines(
    text: TextFile, interactions: Interactions, width: int
) -> Iterator[tuple[int, str]]:
    """Skip the rows under the cut: most of a download, told by their last four characters."""
    least = least_confidence(_min_score(interactions))
    weak_endings = {f" {score}" for score in range(100, 1000) if score / GREATEST_SCORE < least}
    weak = 0
    for first, block in text.blocks():
        lines = block.split("\n")
        is_whole = block.count(" ") == len(lines) * (width - 1)
        skipped = weak_endings if is_whole else set()
        kept = [index for index, line in enumerate(lines) if line[-4:] not in skipped]
        weak += len(lines) - len(kept)
        yield from ((first + index, lines[index]) for index in kept)
    if weak:
        interactions.drop(f"score under {_min_score(interactions):g}", weak)


def _taxon_in(string_id: str) -> str:
    prefix = _ID.match(string_id)
    return prefix[1] if prefix else ""


def _carried_taxon(
    lines: list[str], separator: str, id_column: int, interactions: Interactions
) -> str | None:
    """Return the taxon of an export whose genes must go to their orthologues in the base."""
    rows = (split(line, separator) for line in lines)
    taxa = (_taxon_in(cells[id_column]) for cells in rows if len(cells) > id_column)
    taxon = next(filter(None, taxa), "")
    return taxon if common_name(taxon) in interactions.carried_species else None


def read(text: TextFile, interactions: Interactions) -> None:
    header_line, header = _header(text)
    separator = next((s for s in "\t;," if s in text.head[header_line - 1]), SPACES)
    score_column = header.index("combined_score")
    channels = [(index, _CHANNELS[name]) for index, name in enumerate(header) if name in _CHANNELS]
    id_columns = [index for index, name in enumerate(header) if _ID_HEADING.search(name)]
    first, second = id_columns if len(id_columns) == 2 else (0, 1)
    nodes: dict[str, tuple[int, str]] = {}
    greatest = 0.0
    is_export = header[0] == "node1"
    carried_taxon = None
    if first != 0:  # orthologues are known by symbols, and not by STRING's ids
        carried_taxon = _carried_taxon(text.head[header_line:], separator, first, interactions)

    def new_node(cells: list[str], column: int, side: int) -> tuple[int, str]:
        name = cells[column]
        taxon = _taxon_in(name)
        if taxon == carried_taxon:
            record = Record(cells[side])
        else:
            record = Record(without_taxon(name), "" if column == side else cells[side])
        nodes[name] = interactions.describe(f"string\t{name}", record), taxon
        return nodes[name]

    def is_wanted(a_taxon: str, b_taxon: str) -> bool:
        if not carried_taxon:
            return interactions.accepts_taxa(a_taxon, b_taxon)
        if a_taxon == b_taxon == carried_taxon:
            return True
        interactions.drop("another species")
        return False

    checked_taxon = None
    is_plain = separator == SPACES and score_column == len(header) - 1
    lines = _strong_lines(text, interactions, len(header)) if is_plain else text.lines()
    for line_number, line in lines:
        cells = line.split() if separator == SPACES else split(line, separator)
        if line_number <= header_line or not cells or cells[0].lstrip("#") == header[0]:
            continue
        if is_export and cells[0] and not any(cells[1:]):  # a protein with no partner
            interactions.drop("only one protein")
            continue
        score = number(cells[score_column]) if len(cells) >= len(header) else None
        if score is None or not (0 <= score <= 1 or (1 < score <= 1000 and score.is_integer())):
            cause = f"expected {len(header)} columns with a combined_score of 0 to 1, or to 1000."
            raise text.error(line_number, cause, "The file may be cut off.")
        a, a_taxon = nodes.get(cells[first]) or new_node(cells, first, 0)
        b, b_taxon = nodes.get(cells[second]) or new_node(cells, second, 1)
        if a_taxon == b_taxon == checked_taxon or is_wanted(a_taxon, b_taxon):
            checked_taxon, greatest = a_taxon, max(greatest, score)
            support = [(name, "") for index, name in channels if cells[index].strip("0.,")]
            interactions.add(a, b, score, tuple(support))
    if carried_taxon:
        interactions.stated_species = common_name(carried_taxon)
    if greatest > 1:
        interactions.scale_confidence(1 / GREATEST_SCORE)
    interactions.drop_weak(_min_score(interactions))
