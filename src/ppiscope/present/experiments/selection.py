"""The notes and the command of the proteins that a question is about."""

from collections.abc import Mapping
from typing import Any

from ppiscope.analysis.dataset.records import ids, symbols
from ppiscope.analysis.experiments.selection import Selection
from ppiscope.analysis.names.notes import match_notes
from ppiscope.core.text import examples
from ppiscope.present.experiments.comparison import reading_sentences, request_for
from ppiscope.present.notes.wording import in_words
from ppiscope.present.request import Request


def selection_sentences(selection: Selection) -> list[str]:
    """Say how the proteins were read and matched, and which were left out."""
    if not selection.table:
        return []
    sentences = reading_sentences(selection.table)
    sentences += in_words(match_notes(selection.table.dataset, selection.entries))
    if unlinked := symbols(selection.unlinked):
        sentences.append(f"Left out: {len(unlinked)} with no interactions: {examples(unlinked)}.")
    return sentences


def selection_request(selection: Selection, command: str, options: Mapping[str, Any]) -> Request:
    """Make a command that is about the same proteins."""
    if selection.table:
        return request_for(selection.table, command, options, ids(selection.proteins))
    return Request(command, tuple(ids(selection.proteins)), options)
