"""Read GraphML as a stream. Cytoscape's files omit keys and namespaces, which networkx refuses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import nan
from xml.etree import ElementTree

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks.confidence import SCORE_HEADING, settle_confidence
from ppiscope.data.formats.networks.interactions import Interactions
from ppiscope.data.formats.networks.sif import reason_to_drop
from ppiscope.data.names.records import Record
from ppiscope.data.names.syntax import Identify
from ppiscope.data.tables.cells.syntax import number

_NAME_KEYS = ("name", "shared name", "canonicalname", "display name", "label", "symbol")
_RELATION_KEYS = ("interaction", "shared interaction", "relation", "edge type", "type")
_GENERATED_ID = re.compile(r"n?\d+(::n\d+)*")  # as Cytoscape, igraph and yEd number their nodes


@dataclass
class _NodeOrEdge:
    """A <node> or an <edge> element, with its data gathered."""

    tag: str
    attributes: dict[str, str]
    data: dict[str, str]  # by the name of its key
    caption: str  # yEd's label, or else the <desc>
    is_group: bool

    def values(self, keys: tuple[str, ...]) -> list[str]:
        """Return the values that are not empty under these lower-case keys, in their order."""
        data = {key.casefold(): value for key, value in self.data.items()}
        return [data[key] for key in keys if data.get(key)]


def recognises(text: TextFile) -> bool:
    is_xml = text.first_line.lstrip().startswith("<")
    return is_xml and any("<graphml" in line for line in text.head)


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(element: ElementTree.Element) -> str:
    return (element.text or "").strip()


def _nodes_and_edges(text: TextFile) -> Iterator[_NodeOrEdge]:
    key_names: dict[str, str] = {}
    open_elements: list[ElementTree.Element] = []
    try:
        for event, element in ElementTree.iterparse(text.binary, ("start", "end")):
            if event == "start":
                open_elements.append(element)
                continue
            open_elements.pop()
            if _tag(element) == "key":
                key_names[element.get("id", "")] = element.get("attr.name", "")
            elif _tag(element) in ("node", "edge") and open_elements:
                yield _node_or_edge(element, key_names)
                open_elements[-1].clear()
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # the last two: encodings
        raise InputError(f"{text.name} is not valid XML: {error}.") from error


def _node_or_edge(element: ElementTree.Element, key_names: dict[str, str]) -> _NodeOrEdge:
    data = {}
    labels = []
    description = ""
    is_group = False
    for child in element:
        if key := child.get("key"):
            data[key_names.get(key) or key] = _text(child)
            if len(child):
                labels += [_text(part) for part in child.iter() if part.tag.endswith("Label")]
        elif _tag(child) == "desc":
            description = _text(child)
        elif _tag(child) == "graph":
            is_group = True
    caption = next(filter(None, labels), description)
    return _NodeOrEdge(_tag(element), element.attrib, data, caption, is_group)


def read(text: TextFile, interactions: Interactions) -> None:
    score_key = interactions.options.confidence
    prefix = f"graphml\t{len(interactions.nodes)}\t"  # another file may use the same ids
    declared: list[int] = []
    in_dropped_edges: set[int] = set()

    def node_number(identifier: str) -> int:
        key = prefix + identifier
        if key in interactions.numbers:
            return interactions.numbers[key]
        return interactions.add_node(key, Record(identifier))

    for element in _nodes_and_edges(text):
        if element.tag == "node":
            node = node_number(element.attributes.get("id", ""))
            _name_node(interactions.nodes[node], element, interactions.identify)
            if not element.is_group:
                declared.append(node)
            continue
        source = element.attributes.get("source")
        target = element.attributes.get("target")
        if not (source and target):
            raise InputError(f"{text.name} has an edge that lacks a source or a target.")
        a = node_number(source)
        b = node_number(target)
        relations = element.values(_RELATION_KEYS)
        relation = relations[0] if relations else element.caption
        if reason := reason_to_drop(relation, interactions.options.include_genetic):
            interactions.drop(reason)
            in_dropped_edges.update((a, b))
            continue
        score_key = score_key or _score_key(element)
        score = number(element.data.get(score_key or "", ""))
        method = element.data.get("interaction", "")
        interactions.add(a, b, nan if score is None else score, ((method, ""),))
    # What only a dropped edge touched may be a metabolite or a promoter, so it is no lone protein.
    interactions.isolated += [node for node in declared if node not in in_dropped_edges]
    if score_key and score_key != "none":
        settle_confidence(interactions, text.name, f"the attribute {score_key!r}", has_heading=True)


def _score_key(edge: _NodeOrEdge) -> str | None:
    """Return the first key that names a confidence, or else the first that names any score."""
    score_keys = [key for key in edge.data if SCORE_HEADING.search(key)]
    confidence_keys = [key for key in score_keys if "conf" in key]
    return next(iter(confidence_keys + score_keys), None)


def _name_node(record: Record, node: _NodeOrEdge, identify: Identify) -> None:
    """Fill in a record's names from its node, and replace an id that a program generated."""
    names = node.values(_NAME_KEYS)
    # Beside a number that may be an Entrez id, a caption of several words is only a description.
    is_description = " " in node.caption and not record.id.startswith("n")
    if node.caption and not names and not is_description:
        names = [node.caption]
    if names and _GENERATED_ID.fullmatch(record.id):
        record.id = names[0]
    record.cross_references = [name for name in names if name != record.id]
    symbols = node.values(("symbol", "display name"))
    if identify(record.id) is None:
        symbols += [name for name in names if identify(name) is not None]
    record.symbol = symbols[0] if symbols else ""
