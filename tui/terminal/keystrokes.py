"""Turning the bytes that a terminal sends into keys, mouse events and pastes.

Textual's parser gets one whole key at a time. On a raw stream it reads Esc and the next key as
one, and types out any sequence that is unknown or that a slow link has split.
"""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_LEAST_PASTED_LINES = 5  # keys typed ahead seldom make as many
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_FOCUS_REPORT = "\x1b[I"

_TOKEN = re.compile(
    rb"""\x1b\[200~ (?P<paste>.*?) (\x1b\[201~|\Z)
    | (?P<old_mouse_report> \x1b\[M.{0,3} )
    | (?P<sequence> \x1bO[@-~] | \x1b\[\[[A-E] | \x1b\[[0-?]*(\$y|[$@-~]) | \x1b\[[0-?]+ )
    | (?P<text> [\t\n\r\x20-~\x80-\xff]+ | . )""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPE_OR_SEQUENCE = re.compile(rb"\x1b[\[O]?\Z")
_UNFINISHED_SEQUENCE = re.compile(rb"\x1b\[(M.{0,2}|\[|\?[\d;]*\$|[0-?]+)\Z", re.DOTALL)
_ENDED_LINE = re.compile(rb"[^\r\n][\r\n]+\Z")


def seconds_to_wait(burst: bytes) -> float:
    """Return how long to wait for more bytes, which could change the meaning of these."""
    if burst.rfind(_PASTE_START) > burst.rfind(_PASTE_END):
        return 5.0
    if _UNFINISHED_SEQUENCE.search(burst):
        return 1.0
    if _is_paste(burst):
        return 0.2
    if _ESCAPE_OR_SEQUENCE.search(burst):
        return 0.1
    if _ENDED_LINE.search(burst):  # some terminals paste line by line
        return 0.05
    return 0.0


def _is_paste(text: bytes) -> bool:
    return sum(1 for line in text.splitlines() if line) >= _LEAST_PASTED_LINES


class KeyParser:
    """A parser of bursts of input, which drops what is not UTF-8 or not known to Textual."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._parser = XTermParser()

    def parse(self, burst: bytes) -> Iterator[Message]:
        for token in _TOKEN.finditer(burst):
            if token["paste"]:
                yield self._paste(token["paste"])
            elif token["sequence"]:
                yield from self._sequence(token["sequence"].decode())
            elif token["text"]:
                yield from self._text(token["text"])

    def _text(self, text: bytes) -> Iterator[Message]:
        if text == b"\x1b":
            yield events.Key("escape", "\x1b")
        elif _is_paste(text):
            yield self._paste(text)
        elif keys := self._decode(text):
            yield from self._parser.feed(keys)

    def _paste(self, text: bytes) -> events.Paste:
        with_newlines = re.sub(r"\r\n?", "\n", self._decode(text))
        return events.Paste(with_newlines.replace("\0", ""))

    def _sequence(self, sequence: str) -> Iterator[Message]:
        for message in self._parser.feed(sequence):
            if isinstance(message, events.Key) and message.key.startswith("alt+"):
                # The app has no Alt keys, and tmux can join Esc and an arrow into one.
                yield events.Key("escape", "\x1b")
                yield events.Key(message.key.removeprefix("alt+"), None)
            else:
                yield message
        list(self._parser.feed(_FOCUS_REPORT))  # a known sequence flushes out an unknown one
