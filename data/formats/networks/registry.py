"""Telling network formats apart by their content."""

from collections.abc import Callable
from dataclasses import dataclass

from ppiscope.data.files.text import TextFile
from ppiscope.data.formats.networks import biogrid, edge_list, graphml, hint, mitab, sif, string_db
from ppiscope.data.formats.networks.interactions import Interactions
from ppiscope.data.formats.networks.unread_formats import refuse_unread_format
from ppiscope.data.names.syntax import Identify


@dataclass(frozen=True)
class Format:
    recognises: Callable[[TextFile, Identify], bool]
    read: Callable[[TextFile, Interactions], None]
    release: Callable[[TextFile], str] = lambda text: ""


# The first that recognises a file reads it.
FORMATS = {
    "biogrid": Format(lambda text, _: biogrid.recognises(text), biogrid.read, biogrid.release),
    "string": Format(lambda text, _: string_db.recognises(text), string_db.read, string_db.release),
    "hint": Format(lambda text, _: hint.recognises(text), hint.read, lambda text: "HINT"),
    "mitab": Format(lambda text, _: mitab.recognises(text), mitab.read),
    "graphml": Format(lambda text, _: graphml.recognises(text), graphml.read),
    "sif": Format(sif.recognises, sif.read),
    "edges": Format(lambda text, _: True, edge_list.read),
}


def read_network(text: TextFile, interactions: Interactions) -> None:
    options, identify = interactions.options, interactions.identify
    name = next(name for name, kind in FORMATS.items() if kind.recognises(text, identify))
    if name in ("sif", "edges"):
        refuse_unread_format(text)
        name = options.network_format or ("edges" if options.columns else name)
    FORMATS[name].read(text, interactions)
    source = interactions.log.add_source("network", text, name, FORMATS[name].release(text))
    interactions.end_source(source.release or source.file)
