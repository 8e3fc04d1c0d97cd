"""Laying a command out over screen lines, so that it runs when selected and pasted."""

import shlex

from rich.cells import cell_len

from ppiscope.core.parameters import quoted

_LEAST_WIDTH = 24  # fits any one character, however it is quoted


def shell_lines(command: str, width: int, ascii_only: bool = False) -> list[str]:
    """Wrap a command. Each backslash takes the last column, as a blank after it would undo it."""
    room = max(width, _LEAST_WIDTH) - 1
    lines = []
    current = ""
    for word in shlex.split(command):
        if current and cell_len(f"{current}{quoted(word, ascii_only)} ") > room:
            lines.append(current + " " * (room - cell_len(current)) + "\\")
            current = ""
        rest = word
        while cell_len(f"{quoted(rest, ascii_only)} ") > room:
            start, rest = _split_word(rest, room, ascii_only)
            lines.append(start + "\\")
        current += f"{quoted(rest, ascii_only)} "
    return [*lines, current.removesuffix(" ")]


def _split_word(word: str, room: int, ascii_only: bool) -> tuple[str, str]:
    """Split a word into a quoted start, padded to `room` cells by empty quotes, and the rest."""
    starts = {end: quoted(word[:end], ascii_only) for end in range(1, min(len(word), room) + 1)}
    gaps = {end: room - cell_len(start) for end, start in starts.items()}
    fillable = [end for end, gap in gaps.items() if gap == 0 or gap > 1]  # '' takes two cells
    end = max(fillable)
    return starts[end] + _empty_quotes(gaps[end]), word[end:]


def _empty_quotes(length: int) -> str:
    """Return so many characters that a shell reads as nothing."""
    pairs, is_odd = divmod(length, 2)
    if is_odd:
        return "$''" + "''" * (pairs - 1)
    return "''" * pairs
