"""The styles of text, in the terminal's colour names, which each theme maps to its own shades."""

from rich.style import Style

from ppiscope.present.drawing.terminal.canvas import Role

PLAIN = Style()
MUTED = Style(dim=True)
STRONG = Style(bold=True)
ACCENT = Style(color="cyan")
HEADING = Style(color="cyan", bold=True)
QUERY = Style(color="yellow", bold=True)
NOTICE = Style(color="yellow")
UP = Style(color="red", bold=True)
DOWN = Style(color="blue", bold=True)
CURSOR = Style(reverse=True)

ROLES = {
    Role.PLAIN: PLAIN,
    Role.MUTED: MUTED,
    Role.EDGE: MUTED,
    Role.ACTIVE_EDGE: Style(color="cyan", bold=True),
    Role.CHOSEN_EDGE: QUERY,
    Role.LABEL: PLAIN,
    Role.NEIGHBOUR: STRONG,
    Role.DOWN: DOWN,
    Role.UP: UP,
    Role.QUERY: QUERY,
    Role.SELECTED: Style(color="cyan", bold=True, reverse=True),
}
for group, colour in enumerate(("green", "magenta", "blue", "red")):
    ROLES[Role.of_group(group)] = Style(color=colour)
    ROLES[Role.of_group(group).as_neighbour()] = Style(color=colour, bold=True)
