"""Lines for a protein's card, for a term, and for the papers behind an edge."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from ppiscope.analysis.dataset.records import Assay
from ppiscope.analysis.gene_sets.base import TermUse
from ppiscope.analysis.proteins.card import Card
from ppiscope.core.ontology.evidence import best_evidence
from ppiscope.present.proteins.card import card_words
from ppiscope.present.text.lines import Span, line, linked, paragraphs, wrapped
from ppiscope.present.text.styles import MUTED, NOTICE, STRONG

_NARROW = 50  # columns under which a term of one line does not name its evidence
_BULLET = "· "
_MOST_ROWS_OF_A_FACT = 3


def term_lines(use: TermUse, width: int, most: int = 1) -> list[Text]:
    """Give a term's name, which links to its page, and then its evidence in words."""
    text = line((use.term.name, Style(link=use.term.url or None)))
    evidence = best_evidence(use.evidence)
    has_room = width >= _NARROW or most > 1
    if evidence and has_room:
        text += line((f"  {evidence}", MUTED))
    first, *rest = wrapped(text, width - len(_BULLET), most)
    indent = line(" " * len(_BULLET))
    return [line((_BULLET, MUTED)) + first, *(indent + part for part in rest)]


def titled_names(title: str, names: Sequence[str]) -> Text:
    """Make a line such as "Pathways: first; second"."""
    return line((f"{title}: ", STRONG), "; ".join(names))


def card_lines(card: Card, width: int, height: int | None = None) -> list[Text]:
    """Lay out a card. Of a `height`, its sentences get most and its facts share the rest."""
    words = card_words(card)
    about = line(words.about, (f" {words.origin}", MUTED))
    prediction = line((words.prediction, NOTICE))
    facts = [titled_names(title, names) for title, names in words.facts.items()]
    if height is None:
        texts = [about, prediction, *facts] if words.prediction else [about, *facts]
        return paragraphs(texts, width)
    lines = wrapped(about, width, max(height * 3 // 5, 1))
    if words.prediction:
        lines += wrapped(prediction, width, _MOST_ROWS_OF_A_FACT)
    for facts_done, fact in enumerate(facts):
        equal_share = (height - len(lines)) // (len(facts) - facts_done)
        rows = min(max(equal_share, 1), _MOST_ROWS_OF_A_FACT)
        lines += wrapped(fact, width, rows)
    return lines[:height]


def paper_links(assays: Sequence[Assay], most: int) -> list[Span]:
    """Link to the assays' papers, the last listed first, and count those beyond `most`."""
    urls = {assay.paper: assay.url for assay in reversed(assays) if assay.paper}
    if not urls:
        return []
    spans: list[Span] = []
    for paper, url in list(urls.items())[:most]:
        spans += [" ", linked(paper, url)]
    if len(urls) > most:
        spans.append((f" +{len(urls) - most}", MUTED))
    return spans
