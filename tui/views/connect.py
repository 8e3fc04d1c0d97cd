"""The marked proteins, and the paths that connect them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import Any

from rich.text import Text

from ppiscope import api
from ppiscope.api import Route, Step, ids, symbols
from ppiscope.core.text import count
from ppiscope.present.drawing.layout.routes import route_rows
from ppiscope.present.drawing.terminal.graph import Drawing, legend
from ppiscope.present.text.lines import heading, line
from ppiscope.present.text.pictures import canvas_lines
from ppiscope.present.text.styles import ACCENT, MUTED, NOTICE, STRONG
from ppiscope.tui.dialogs.open_table import read_list
from ppiscope.tui.state.explorer import HOME
from ppiscope.tui.state.marks import Marks
from ppiscope.tui.state.source import ListSource
from ppiscope.tui.tasks import work
from ppiscope.tui.views.base import BACK, EnrichmentTarget, ListView, enter_key
from ppiscope.tui.widgets.lines import note_lines
from ppiscope.tui.widgets.panel import Pair
from ppiscope.tui.widgets.rows import Content, Row

_HOW = (
    "Mark two proteins with Space, in any view, to see the best paths between them. More are "
    "joined by a small network. To keep a protein out of them, type :aside."
)
_PICTURE_SHARE = 0.6  # of the view's height
_LEAST_PICTURE = 5


class MarkAction(Enum):
    OPEN = "Open the marked proteins as a list"
    CLEAR = "Unmark all"


@work("Finding paths")
def _connect(
    monitor: api.Monitor, dataset: api.Dataset, marks: Marks, settings: api.Weighting
) -> tuple[api.Connection, list[str]]:
    connection = api.connect(dataset, marks.chosen, settings, avoid=marks.avoided, monitor=monitor)
    return connection, connection.notes()


@work("Drawing the paths", is_incidental=True)
def _draw(
    monitor: api.Monitor, connection: api.Connection, width: int, height: int, ascii_only: bool
) -> Drawing:
    scene = replace(connection.network.scene, ascii_only=ascii_only)
    if scene.is_between_two:
        height = min(route_rows(scene), height)
    drawing = Drawing(scene, width, height)
    drawing.draw(scene, 0, 0, None)  # finds the edges' ways, which later pictures use again
    return drawing


class ConnectView(ListView):
    NAME, KEY, TITLE, HELP = "connect", "6", "Connect", "Connect the marked proteins"
    FOLLOWS_THE_QUERY = False
    BINDINGS = [enter_key("Go to the protein", "Enter go to"), BACK]

    _drawn: api.Connection | None = None

    def _connection(self) -> tuple[api.Connection | None, list[str]]:
        explorer = self.explorer
        if not explorer.dataset or len(explorer.marks.chosen) < 2:
            return None, [_HOW]
        return explorer.tasks.need(_connect, explorer.dataset, explorer.marks, explorer.weighting)

    def load(self) -> Drawing | None:
        connection, _ = self._connection()
        height = int(self.size.height * _PICTURE_SHARE)
        if not (connection and connection.paths) or height < _LEAST_PICTURE:
            return None
        return self.explorer.tasks.need(_draw, connection, self.size.width, height, self.ascii_only)

    def on_resize(self) -> None:
        self.explorer.changed()

    def sync(self) -> None:
        connection = None if self.waiting() else self._connection()[0]
        self.reload(0 if connection and connection is not self._drawn else None)
        if connection:
            self._drawn = connection
            self.reload()  # the picture follows the cursor

    def cursor_moved(self) -> None:
        self.explorer.changed()

    def make_content(self, width: int) -> Content:
        (connection, notes), marks = self._connection(), self.explorer.marks
        rows = [row for path in connection.paths for row in _path_rows(path)] if connection else []
        rows += map(Row, note_lines(notes, NOTICE, width))
        for title, proteins in (("Marked", marks.chosen), ("Set aside", marks.avoided)):
            if proteins:
                rows += [Row(line()), Row(heading(title)), *map(_protein_row, proteins)]
        if marks.chosen:
            rows.append(Row(line()))
            rows += [Row(line((f"  {action.value}", ACCENT)), action) for action in MarkAction]
        return Content.of(rows, self._picture(connection) if connection else [])

    def _picture(self, connection: api.Connection) -> list[Text]:
        if not (drawing := self.load()):
            return []
        network, step = connection.network, self.value if connection is self._drawn else None
        scene = replace(network.scene, ascii_only=self.ascii_only)
        nodes = {protein: node for node, protein in enumerate(network.proteins()[: len(scene)])}
        ends = (nodes.get(step.b, 0), nodes.get(step.a)) if isinstance(step, Step) else (0, None)
        picture = drawing.draw(scene, 0, *ends)
        caption = f"{network.caption(picture)}   {legend(scene)}"
        if len(connection.title) + len(caption) < self.size.width - 1:
            caption = f"{connection.title}: {caption}"
        return [*canvas_lines(picture.canvas), line((caption, MUTED))]

    def activate(self) -> None:
        explorer = self.explorer
        if self.value is MarkAction.CLEAR:
            explorer.mark(replace(explorer.marks, chosen=()))
        elif self.value is MarkAction.OPEN:
            names = "\n".join(ids(explorer.marks.chosen))
            source = ListSource(text=names, reading=api.Reading(species="own"))
            read_list(self.app, explorer, source, explorer.open_list)
        elif protein := self.subject():
            explorer.go_to(protein, HOME)

    def subject(self) -> api.Protein | None:
        if isinstance(self.value, Step):
            return self.value.b
        return self.value if isinstance(self.value, api.Protein) else None

    def tag(self, value: Any) -> str:
        """Tag no row, since the headings say which proteins are marked."""
        return ""

    def pair(self) -> Pair | None:
        return Pair(self.value.a, self.value.b) if isinstance(self.value, Step) else None

    def settings(self) -> api.Settings:
        return self.explorer.weighting

    @property
    def is_about_list(self) -> bool:
        return False

    def group(self) -> EnrichmentTarget | None:
        marked = list(self.explorer.marks.chosen)
        return EnrichmentTarget("the marked proteins", marked, api.Origin.LIST)

    def result(self) -> api.Result | None:
        return self._connection()[0]


def _path_rows(path: Route) -> Sequence[Row]:
    chain = " – ".join(symbols(path.proteins))
    length = "a direct interaction" if len(path.steps) == 1 else count(len(path.steps), "step")
    title = line((f"{path.number:>2} ", MUTED), (chain, STRONG), (f"  {length}", MUTED))
    return [Row(title), *map(_step_row, path.steps)]


def _step_row(step: Step) -> Row:
    facts = [count(step.papers, "paper") if step.papers else "no paper named", *step.sources]
    if step.confidence < 1:
        facts.insert(1, f"confidence {step.confidence:.2f}")
    pair = f"{step.a.symbol} – {step.b.symbol}"
    return Row(line(f"     {pair:<20} ", (" · ".join(facts), MUTED)), step)


def _protein_row(protein: api.Protein) -> Row:
    return Row(line((f"  {protein.symbol:<10} ", STRONG), (protein.description, MUTED)), protein)
