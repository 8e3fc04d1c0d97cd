"""The kinds of note on a file's lines and cells."""

from dataclasses import dataclass

from ppiscope.core.notes import Note


@dataclass(frozen=True)
class FileNote(Note):
    """A note that names its file, and so needs no label among several files' notes."""

    file: str


@dataclass(frozen=True)
class SkippedLine(FileNote):
    """A line, such as a title or a total, was left out as no row."""

    line: int
    start: str  # its first characters


@dataclass(frozen=True)
class MoreSkippedLines(Note):
    """More lines were left out than have a note each."""

    count: int
    last_line: int


@dataclass(frozen=True)
class UnreadableCells(Note):
    """Some rows hold text in a column of numbers."""

    column: str
    count: int
    first_cell: str
    first_line: int
