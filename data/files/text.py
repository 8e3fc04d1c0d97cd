"""Streaming a user's text file, plain or compressed, within the stated limits."""

import gzip
import hashlib
import io
import os
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, cast

from ppiscope.core.errors import InputError, UsageError
from ppiscope.core.monitor import SILENT, Monitor
from ppiscope.data.files.workbook import Sheet, Workbook, is_workbook

FilePath = str | os.PathLike[str]

LONGEST_LINE = 1_000_000
MOST_ROWS = 50_000_000
MOST_BYTES = 20_000_000_000

_BLOCK = 1 << 19
_HEAD_LINES = 30_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "ascii"]
_SAVE_AS_TEXT = "Save it as .xlsx, CSV or tab-separated text."
_OLD_EXCEL, _GZIP, _ZIP = b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PK\x03\x04"


files_read: set[Path] = set()  # this process's inputs, which no output may replace


class CutOffError(InputError):
    """An archive ends early or is damaged, so getting it again may help."""


class _Metered(io.RawIOBase):
    """Counts unpacked bytes, and names the file when its compression is broken."""

    def __init__(self, stream: Any, name: str) -> None:
        self._stream, self._name, self._count = stream, name, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self._stream.readinto(buffer)
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            raise CutOffError(f"{self._name} is cut off or damaged.", "Get it again.") from error
        self._count += count
        _check_size(self._count, self._name)
        return count


class TextFile:
    """An open input. `head` can be read again and again; `lines`, `blocks` and `binary` once."""

    def __init__(
        self,
        path: Path,
        stream: IO[bytes],
        member: str,
        monitor: Monitor,
        sheet: Sheet | None = None,
    ) -> None:
        self.is_sheet = sheet is not None
        self.sheet_title = sheet.title if sheet else ""
        self.hidden_lines = sheet.hidden_rows if sheet else frozenset()
        self.path, self.member, self._monitor = path, member, monitor
        self.name = "standard input" if str(path) == "-" else path.name
        self.binary = io.BufferedReader(_Metered(stream, self.name), 2 * _BLOCK)
        self.start = self.binary.peek()
        self._line_total = 0

    @cached_property
    def _encoding(self) -> str:
        import chardet

        whole_lines = self.start.rpartition(b"\n")[0] if self._is_long else self.start
        detected = chardet.detect(whole_lines, include_encodings=_ENCODINGS, max_bytes=2 * _BLOCK)
        # An ASCII start says nothing of the accents that may follow.
        return "utf-8" if detected["encoding"] in (None, "ascii") else str(detected["encoding"])

    @property
    def _is_long(self) -> bool:
        return len(self.start) >= 2 * _BLOCK

    @cached_property
    def head(self) -> list[str]:
        """The first lines, for telling formats apart."""
        text = io.TextIOWrapper(io.BytesIO(self.start), self._encoding, "replace").read()
        if "\0" in text:
            raise InputError(f"{self.name} is not a text file.", _SAVE_AS_TEXT)
        lines = text.split("\n", _HEAD_LINES)
        if self._is_long and len(lines) > 1:
            lines.pop()  # it may be cut short
        return lines[:_HEAD_LINES]

    @property
    def first_line(self) -> str:
        return next((line for line in self.head if line.strip()), "")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, less its ending."""
        for number, block in self.blocks():
            yield from enumerate(block.split("\n"), number)

    def blocks(self, checks_first: bool = True) -> Iterator[tuple[int, str]]:
        """Many whole lines at a time, with the number of the first."""
        if checks_first and self.path.is_file() and self._is_long and not self.is_sheet:
            # A first pass is cheap, and finds a broken or oversized file before any parsing.
            with open_text(self.path, self._monitor.quietly(), self.member) as again:
                self._line_total = max(number for number, _ in again._blocks(self._encoding))
        yield from self._blocks(self._encoding)

    def _blocks(self, encoding: str) -> Iterator[tuple[int, str]]:
        text = io.TextIOWrapper(self.binary, encoding, "replace")
        number, partial = 1, ""
        while read := text.read(_BLOCK):
            self._monitor.step(f"Reading {self.name}", number, self._line_total)
            if len(partial) + len(read.partition("\n")[0]) > LONGEST_LINE:
                raise self.error(number, "the line is over the limit of 1 MB.")
            block, ended, partial = (partial + read).rpartition("\n")
            if ended:
                yield number, block
                number += block.count("\n") + 1
            if number - 1 > MOST_ROWS:
                raise InputError(f"{self.name} is over the limit of 50 million rows.")
        if partial:
            yield number, partial

    def error(self, line: int, cause: str, advice: str = "") -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}", advice)


def checksum(path: Path) -> str:
    """SHA-256 of a file as saved; empty for a pipe, which cannot be read twice."""
    if not path.is_file():
        return ""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def from_string(text: str) -> TextFile:
    return TextFile(Path("the pasted text"), io.BytesIO(text.encode("utf-8-sig")), "", SILENT)


@contextmanager
def open_text(
    path: Path, monitor: Monitor = SILENT, member: str = "", sheet: str | None = None
) -> Iterator[TextFile]:
    """Open a plain, gzipped or zipped file, or standard input for `-`.

    In a zip of several files, `member` is part of the wanted name.
    An Excel workbook gives one of its sheets: `sheet`, or else the only one that has rows.
    `sheet` is None where the user has no way to choose one.
    """
    with _opened(path, monitor, member) as opened:
        if not isinstance(opened, Workbook):
            if sheet:
                raise UsageError(f"{path.name} is no workbook, so it has no sheet {sheet!r}.")
            yield opened
            return
        chosen = opened.named_sheet(sheet) if sheet else opened.only_sheet(may_ask=sheet == "")
        yield TextFile(path, chosen.text, "", monitor, chosen)


@contextmanager
def open_sheets(path: Path, monitor: Monitor, sheet: str | None) -> Iterator[list[TextFile]]:
    """Open the named sheet of a workbook, or else each that has rows. Any other file is one."""
    if sheet:
        with open_text(path, monitor, sheet=sheet) as text:
            yield [text]
        return
    with _opened(path, monitor, "") as opened:
        if isinstance(opened, Workbook):
            sheets = opened.sheets_with_rows()
            yield [TextFile(path, each.text, "", monitor, each) for each in sheets]
        else:
            yield [opened]


@contextmanager
def _opened(path: Path, monitor: Monitor, member: str) -> Iterator[TextFile | Workbook]:
    try:
        with ExitStack() as stack:
            yield _unpacked(stack, path, monitor, member)
    except InputError as error:
        error.file = error.file or path.name
        raise


def _unpacked(stack: ExitStack, path: Path, monitor: Monitor, member: str) -> TextFile | Workbook:
    is_piped = str(path) == "-"
    try:
        raw: Any = sys.stdin.buffer if is_piped else stack.enter_context(path.open("rb"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    files_read.add(Path("/dev/stdin") if is_piped else path.resolve())
    stream: Any = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
    magic = stream.peek(4)[:4]
    if magic == _OLD_EXCEL:
        return Workbook(stream, None, path.name, monitor)
    if magic.startswith(_GZIP):
        return TextFile(path, cast(IO[bytes], stack.enter_context(gzip.open(stream))), "", monitor)
    if magic != _ZIP:
        return TextFile(path, stream, "", monitor)
    try:
        archive = stack.enter_context(zipfile.ZipFile(stream))
        if is_workbook(archive):
            return Workbook(stream, archive, path.name, monitor)
        chosen = _choose_member(archive, path.name, member)
        stream = stack.enter_context(archive.open(chosen))
    except (zipfile.BadZipFile, RuntimeError, OSError) as error:
        cause = f"{path.name} is a zip file that is cut off, damaged, locked or piped."
        raise CutOffError(cause, "Get it again, or unpack it first.") from error
    return TextFile(path, stream, chosen, monitor)


def _choose_member(archive: zipfile.ZipFile, name: str, wanted: str) -> str:
    files = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
    if "[Content_Types].xml" in files or "content.xml" in files:
        raise InputError(f"{name} is a kind of document that cannot be read.", _SAVE_AS_TEXT)
    matching = files if len(files) == 1 else [n for n in files if wanted and wanted in n]
    if len(matching) != 1:
        raise InputError(f"{name} holds {len(files)} files.", "Unpack it and name the one to use.")
    _check_size(archive.getinfo(matching[0]).file_size, name)
    return matching[0]


def _check_size(count: int, name: str) -> None:
    if count > MOST_BYTES:
        raise InputError(f"{name} is over the limit of 20 GB unpacked.")
