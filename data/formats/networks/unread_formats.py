"""Recognise, by how they begin, the files that cannot be read as networks."""

import re
from typing import NamedTuple

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile

_FIRST_LINES = 50
_FIRST_CHARACTERS = 4000
_FROM_CYTOSCAPE = "Open it in Cytoscape, and choose File, Export, Network to File, then GraphML."
_AS_GRAPHML = "Export it as GraphML, or as a table with two columns of names."


class _UnreadFormat(NamedTuple):
    start: str  # a pattern
    name: str
    advice: str


# The first that fits names the file.
_NETWORKS = (
    _UnreadFormat(r'\[\s*\{\s*"CXVersion"', "CX2", _FROM_CYTOSCAPE),
    _UnreadFormat(r'\[\s*\{\s*"(numberVerification|metaData|nodes|edges)"', "CX", _FROM_CYTOSCAPE),
    _UnreadFormat(r'\{.*"elements"\s*:', "Cytoscape.js JSON", _FROM_CYTOSCAPE),
    _UnreadFormat(r'(\[\s*)?\{\s*"', "JSON", _AS_GRAPHML),
    _UnreadFormat(r"<.*XGMML", "XGMML", _FROM_CYTOSCAPE),
    _UnreadFormat(r"(?=<).*<gexf\b", "GEXF", _AS_GRAPHML),
    _UnreadFormat(r"(?=<).*<(\w+:)?entrySet\b", "PSI-MI XML", "Download it as MITAB instead."),
    _UnreadFormat(r"<.*biopax\.org", "BioPAX", _FROM_CYTOSCAPE),
    _UnreadFormat(r"((Creator|Version)\b[^\n]*\s+)*graph\s*\[", "GML", _FROM_CYTOSCAPE),
    _UnreadFormat(r'(strict\s+)?(di)?graph\s*("[^"]*"|\w+)?\s*\{', "Graphviz DOT", _AS_GRAPHML),
    _UnreadFormat(r"\*(?i:vertices|network)\s", "Pajek", _AS_GRAPHML),
)
_NO_NETWORKS = {
    "!gaf-version": "a GAF, which goes to `annotations=`",
    "format-version": "an ontology, which goes to `ontology=`",
    "#string_protein_id": "a table of STRING's names, which goes to `aliases=`",
    "<": "a web page or XML other than GraphML",
}


def refuse_unread_format(text: TextFile) -> None:
    """Raise an error that names the format, if the file would pass for an edge list by mistake."""
    start = "\n".join(text.head[:_FIRST_LINES]).lstrip()[:_FIRST_CHARACTERS]
    for unread in _NETWORKS:
        if re.match(unread.start, start, re.DOTALL):
            cause = f"{text.name} is in the format {unread.name}, which ppiscope does not read."
            raise InputError(cause, unread.advice)
    for mark, description in _NO_NETWORKS.items():
        if start.startswith(mark):
            raise InputError(f"{text.name} is not a network: it is {description}.")
