"""Lines for a protein's card, for a term, and for the papers behind an edge."""

from __future__ import annotations

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from ppiscope import api
from ppiscope.core.text import count
from ppiscope.present.text.lines import Span, line, linked, wrapped
from ppiscope.present.text.styles import MUTED, NOTICE, STRONG

_NARROW = 50  # columns under which the evidence is not named


def term_lines(use: api.TermUse, width: int, most: int = 1) -> list[Text]:
    """The name, which is the link to the term's page, and then its evidence in words."""
    evidence = api.best_evidence(use.evidence) if width >= _NARROW or most > 1 else ""
    name = use.term.name, Style(link=use.term.url or None)
    first, *rest = wrapped(
        line(name, (f"  {evidence}" if evidence else "", MUTED)), width - 2, most
    )
    return [line(("· ", MUTED)) + first, *(line("  ") + part for part in rest)]


def card_lines(card: api.Card, width: int, height: int | None = None) -> list[Text]:
    """The sentences get most of the `height`, and the facts a line or two each."""
    about = line(card.about, (f" {card.origin}", MUTED))
    lines = wrapped(about, width, height and max(height * 3 // 5, 1))
    if card.prediction:
        lines += wrapped(line((card.prediction, NOTICE)), width, height and 3)
    for done, (title, names) in enumerate(card.facts.items()):
        rows = height and max((height - len(lines)) // (len(card.facts) - done), 1)
        lines += wrapped(
            line((f"{title}: ", STRONG), "; ".join(names)), width, rows and min(rows, 3)
        )
    return lines[:height]


def papers(experiments: Sequence[api.Assay], most: int) -> list[Span]:
    cited = {e.paper: e.url for e in reversed(experiments) if e.paper}
    if not cited:
        return []
    parts: list[Span] = [(f"{count(len(cited), 'paper')}:", MUTED)]
    for paper, url in list(cited.items())[:most]:
        parts += [" ", linked(paper, url)]
    if len(cited) > most:
        parts.append((f" +{len(cited) - most}", MUTED))
    return parts
