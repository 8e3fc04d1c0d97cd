"""What the main screen asks of a view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding

from ppiscope import api
from ppiscope.present.text.lines import line, paragraphs
from ppiscope.tui.keys import key
from ppiscope.tui.state.explorer import Explorer
from ppiscope.tui.state.exports import Export, exports_of, report_exports
from ppiscope.tui.tasks import Task, waited_for
from ppiscope.tui.widgets.lines import LineWidget
from ppiscope.tui.widgets.panel import Pair, protein_panel
from ppiscope.tui.widgets.rows import Content, Rows

BACK = key("left,h", "screen.back", "")
NEXT_SECTION = key("n", "next_section", "Jump to the next section", "n next section")
NO_QUERY = "No protein is chosen yet. Press / to search."


def enter_key(help_text: str, hint: str = "Enter open") -> Binding:
    return key("enter,right,l", "activate", help_text, hint)


class EnrichmentTarget(NamedTuple):
    """The proteins that `enrich` is about."""

    title: str
    proteins: list[api.Protein]
    origin: api.Origin
    table: api.Comparison | None = None  # whose hits they are

    @classmethod
    def of_list(cls, findings: api.Findings) -> EnrichmentTarget:
        return cls("the list", findings.proteins, api.Origin.LIST, findings.source)


class View(LineWidget, can_focus=True):
    """A tab. Any method may raise `NotReadyError`, whose message is then shown or told."""

    NAME: ClassVar[str]
    KEY: ClassVar[str]
    TITLE: ClassVar[str]
    HELP: ClassVar[str]
    FOLLOWS_THE_QUERY: ClassVar[bool] = True  # so it stays in front when a protein is searched for

    explorer: Explorer

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(id=self.NAME)
        self.explorer = explorer

    def load(self) -> object:
        """Ask the explorer and its tasks for all that painting needs."""
        raise NotImplementedError

    def sync(self) -> None:
        """Show what `load` gives."""
        raise NotImplementedError

    def waiting(self) -> Task[Any] | None:
        return waited_for(self.load)

    def state(self) -> dict[str, Any]:
        """The view's own choices, as plain values for a bookmark."""
        return {}

    def resume(self, state: dict[str, Any]) -> None:
        """Take up a bookmark's `state`, which comes from a file and may hold anything."""

    def applies(self, binding: Binding) -> bool:
        """Whether the footer should offer one of the view's own keys now."""
        return True

    def markable(self) -> Sequence[api.Protein]:
        """The protein under the cursor, or the members of the group there."""
        subject = self.subject()
        return [subject] if subject else []

    def activate(self) -> None:
        """The user pressed Enter, and the view is ready."""

    def action_activate(self) -> None:
        if self.waiting():
            self.explorer.retry()
        else:
            self.activate()

    @property
    def is_about_list(self) -> bool:
        return self.explorer.place.is_about_list

    @property
    def shows_partners(self) -> bool:
        """Whether the partners' filter applies to it."""
        return False

    @property
    def is_ranked(self) -> bool:
        """Whether a ranking's method and threshold change what it shows."""
        return self.shows_partners

    def settings(self) -> api.Settings:
        """What the header shows."""
        return self.explorer.weighting if self.is_about_list else self.explorer.choices.ranking

    def subject(self) -> api.Protein | None:
        """The protein that `predict` and the details dialog are about."""
        return self.explorer.selected()

    def noted(self) -> api.Result | None:
        """The result whose notes `i` shows, where no protein is selected."""
        return None

    def pair(self) -> Pair | None:
        """The two proteins that `explain` is about."""
        subject = self.subject()
        findings = self.explorer.findings() if self.is_about_list else None
        bait = findings.source.bait if findings else None
        if subject and bait and bait.protein:
            return None if subject == bait.protein else Pair(bait.protein, subject)
        if not subject or subject in self.explorer.queries():
            return None
        ranking = self.explorer.ranking()
        return Pair(ranking, subject) if ranking else None

    def detail(self, width: int, height: int) -> Sequence[Text]:
        subject = self.subject()
        return protein_panel(self.explorer, subject, self.pair(), width, height) if subject else []

    def group(self) -> EnrichmentTarget | None:
        if listed := self.explorer.listed():
            return EnrichmentTarget.of_list(listed)
        if not (association := self.explorer.association()):
            return None
        title = f"the network of {association.title}"
        return EnrichmentTarget(title, association.network.proteins(), api.Origin.GO)

    def result(self) -> api.Result | None:
        """What is exported, and whose command is copied."""
        return self.explorer.association()

    def exports(self) -> list[Export]:
        explorer, own = self.explorer, exports_of(self.result())
        queries = explorer.queries() if self.FOLLOWS_THE_QUERY else ()
        subject = explorer.experiment() if self.is_about_list else len(queries) == 1 and queries[0]
        if own and subject and explorer.dataset:
            own += report_exports(explorer.dataset, subject, explorer.choices.ranking)
        return own


class ListView(View, Rows):
    def tag(self, value: Any) -> str:
        return self.explorer.marks.tag(value) if isinstance(value, api.Protein) else ""

    def sync(self) -> None:
        self.reload()

    def cursor_moved(self) -> None:
        if isinstance(protein := self.value, api.Protein):
            self.explorer.select(protein)
        else:
            self.explorer.cursor_moved()


def message(width: int, *texts: str) -> Content:
    return Content.message([line(), *paragraphs(texts, width)])
