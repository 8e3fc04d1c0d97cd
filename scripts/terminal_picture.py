"""Draw a terminal's screen as a PNG, cell by cell. This needs the DejaVu Sans Mono font."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import TerminalTheme

Colour = tuple[int, ...]

# In pixels.
CELL_WIDTH = 12
CELL_HEIGHT = 24
MARGIN = 10

BRAILLE = range(0x2800, 0x2900)
# The column and the row of the dot for each bit of a braille character.
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def _colours(style: Style, theme: TerminalTheme) -> tuple[Colour, Colour]:
    """Return the colours of a style's text and of its background."""
    ink = theme.foreground_color
    paper = theme.background_color
    if style.color:
        ink = style.color.get_truecolor(theme)
    if style.bgcolor:
        paper = style.bgcolor.get_truecolor(theme, foreground=False)
    if style.dim:
        ink = tuple((3 * a + 2 * b) // 5 for a, b in zip(ink, paper, strict=True))
    if style.reverse:
        return paper, ink
    return ink, paper


def _draw_braille(draw: ImageDraw.ImageDraw, x: int, y: int, character: str, ink: Colour) -> None:
    for bit, (across, down) in enumerate(BRAILLE_DOTS):
        if ord(character) & (1 << bit):
            draw.circle((x + 3 + 6 * across, y + 3 + 6 * down), 1.6, ink)


def save_png(
    lines: Sequence[Iterable[Segment]], columns: int, theme: TerminalTheme, path: Path
) -> None:
    """Draw a screen's styled lines, and save them as a PNG of 128 colours."""
    size = (columns * CELL_WIDTH + 2 * MARGIN, len(lines) * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, theme.background_color)
    draw = ImageDraw.Draw(image)
    regular = ImageFont.truetype("DejaVuSansMono.ttf", 20)
    bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", 20)
    for row, segments in enumerate(lines):
        x = MARGIN
        y = MARGIN + row * CELL_HEIGHT
        for segment in segments:
            style = segment.style or Style()
            ink, paper = _colours(style, theme)
            for character in segment.text:
                draw.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), paper)
                if ord(character) in BRAILLE:
                    _draw_braille(draw, x, y, character, ink)
                else:
                    draw.text((x, y), character, ink, bold if style.bold else regular)
                if style.underline:
                    baseline = y + CELL_HEIGHT - 2
                    draw.line((x, baseline, x + CELL_WIDTH, baseline), ink)
                x += CELL_WIDTH
    image.quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)
