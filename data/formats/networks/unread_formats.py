"""Files that are given as networks and cannot be read as such, told by how they begin."""

import re
from typing import NamedTuple

from ppiscope.core.errors import InputError
from ppiscope.data.files.text import TextFile

_FIRST_LINES = 50
_FIRST_CHARACTERS = 4000
_FROM_CYTOSCAPE = "Open it in Cytoscape, and choose File, Export, Network to File, then GraphML."
_AS_GRAPHML = "Export it as GraphML, or as a table with two columns of names."


class _Unread(NamedTuple):
    start: str  # a pattern
    name: str
    advice: str


# The first that fits names the file.
_NETWORKS = (
    _Unread(r'\[\s*\{\s*"CXVersion"', "CX2", _FROM_CYTOSCAPE),
    _Unread(r'\[\s*\{\s*"(numberVerification|metaData|nodes|edges)"', "CX", _FROM_CYTOSCAPE),
    _Unread(r'\{.*"elements"\s*:', "Cytoscape.js JSON", _FROM_CYTOSCAPE),
    _Unread(r'(\[\s*)?\{\s*"', "JSON", _AS_GRAPHML),
    _Unread(r"<.*XGMML", "XGMML", _FROM_CYTOSCAPE),
    _Unread(r"(?=<).*<gexf\b", "GEXF", _AS_GRAPHML),
    _Unread(r"(?=<).*<(\w+:)?entrySet\b", "PSI-MI XML", "Download it as MITAB instead."),
    _Unread(r"<.*biopax\.org", "BioPAX", _FROM_CYTOSCAPE),
    _Unread(r"((Creator|Version)\b[^\n]*\s+)*graph\s*\[", "GML", _FROM_CYTOSCAPE),
    _Unread(r'(strict\s+)?(di)?graph\s*("[^"]*"|\w+)?\s*\{', "Graphviz DOT", _AS_GRAPHML),
    _Unread(r"\*(?i:vertices|network)\s", "Pajek", _AS_GRAPHML),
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
    for network in _NETWORKS:
        if re.match(network.start, start, re.DOTALL):
            cause = f"{text.name} is in the format {network.name}, which ppiscope does not read."
            raise InputError(cause, network.advice)
    for mark, what in _NO_NETWORKS.items():
        if start.startswith(mark):
            raise InputError(f"{text.name} is not a network: it is {what}.")
