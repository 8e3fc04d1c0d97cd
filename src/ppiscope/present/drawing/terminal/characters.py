"""Fit text to a grid of cells, with one character in each, in Unicode or in ASCII."""

import unicodedata

_LOOKALIKES = {
    "-": "─╸╌╍–—‒▔▁⎯",
    "|": "│┃┤",
    "+": "┌┐┘├┬┴┼╭╮╯╰┏┓┗┛╔╗╚╝▪",
    "`": "└",
    "=": "━═▒",
    "#": "█●",
    ":": "░",
    "*": "◐•★■",
    "o": "○",
    "@": "◆",
    ".": "·…",
    ">": "→▶▸›⏎↳❯",
    "<": "←◀‹⌫",
    "^": "↑▲",
    "v": "↓▼▾",
    "x": "×✗",
    "'": "’‘′",
    '"': "“”",
}
_TO_ASCII = {ord(glyph): plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}
_BLOCK_ELEMENTS = range(0x2580, 0x25A0)
_ZERO_WIDTH_CATEGORIES = ("Mn", "Me", "Cf")  # combining marks and format controls
_DOUBLE_WIDTHS = ("W", "F")  # Unicode's "wide" and "fullwidth"


def to_ascii(text: str) -> str:
    """Return one ASCII character for each cell that `text` fills."""
    if text.isascii():
        return text
    return "".join(map(_stand_in, text.translate(_TO_ASCII)))


def one_cell_each(text: str) -> str:
    """Replace each character that does not fill exactly one cell with a "?" per cell."""
    if text.isascii():
        return text
    pieces = []
    for character in text:
        width = _cell_width(character)
        pieces.append(character if width == 1 else "?" * width)
    return "".join(pieces)


def _stand_in(character: str) -> str:
    if character.isascii():
        return character
    if ord(character) in _BLOCK_ELEMENTS:  # those without a lookalike, as in scrollbars
        return " "
    unaccented = unicodedata.normalize("NFKD", character)[0]
    letter = unaccented if unaccented.isascii() else "?"
    return letter * _cell_width(character)


def _cell_width(character: str) -> int:
    if unicodedata.category(character) in _ZERO_WIDTH_CATEGORIES:
        return 0
    if unicodedata.east_asian_width(character) in _DOUBLE_WIDTHS:
        return 2
    return 1
