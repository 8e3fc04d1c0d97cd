"""An explanation as lines of text, for the app and for `explain` on a terminal."""

from __future__ import annotations

from dataclasses import replace

from rich.text import Text

from ppiscope import api
from ppiscope.present.text.lines import heading, line, linked, number, paragraphs, wrapped
from ppiscope.present.text.styles import ACCENT, MUTED, NOTICE, STRONG
from ppiscope.present.text.terms import papers, term_lines

_MOST_SHARED_TERMS = 5
_MOST_PAPERS = 40
_MOST_TERM_PAIRS = 60
_POINTS_WIDTH = 7


def explanation_lines(result: api.Explanation, width: int) -> list[Text]:
    """In plain words: the answer, the evidence, and why it ranks where it does."""
    sections = [
        wrapped(line((result.summary(), STRONG)), width),
        _experiments(result.link, width),
        _shared_function(result, width),
        _score(result, width),
    ]
    return _spaced(sections)


def working_lines(result: api.Explanation, width: int) -> list[Text]:
    """How the numbers came about, with the meaning of each symbol and code."""
    texts = []
    if result.inflow:
        parts = " + ".join(
            f"{100 * share:.2g}% from {p.symbol if p else 'others'}" for p, share in result.inflow
        )
        total = sum(share for _, share in result.inflow)
        texts.append(line(f"Its share of the walk, {100 * total:.3g}%, is {parts}."))
    if result.weight_sum:
        texts.append(line(f"The edge's weight: {result.weight_sum}"))
    uses = [
        *result.link.shared_terms,
        *(use for own in result.term_matches for use in (own.a, own.b)),
    ]
    codes = sorted({code for use in uses for code in use.evidence})
    meanings = [
        "IC is a term's information content: the fewer proteins have the term, the higher.",
        ", ".join(f"{code}: {api.best_evidence([code]) or 'unknown'}" for code in codes),
    ]
    return _spaced(
        [
            [heading("The walk"), *paragraphs(texts, width)] if texts else [],
            [heading("Meanings"), *paragraphs(filter(None, meanings), width)],
            _similarity(result, width),
        ]
    )


def _spaced(sections: list[list[Text]]) -> list[Text]:
    return [part for section in sections if section for part in (*section, line())][:-1]


def _experiments(link: api.Link, width: int) -> list[Text]:
    experiments, lines = link.experiments, []
    for method in dict.fromkeys(experiment.method for experiment in experiments):
        cited = papers([e for e in experiments if e.method == method], _MOST_PAPERS)
        lines += wrapped(line((method or "Unnamed method", STRONG), "  ", *cited), width)
    if link.sources:
        lines += wrapped(line((f"Listed by {', '.join(link.sources)}", MUTED)), width)
    return [heading("Experiments"), *lines] if lines else []


def _shared_function(result: api.Explanation, width: int) -> list[Text]:
    link, lines = result.link, [heading("What they share")]
    for title, terms in (("Complexes", link.shared_complexes), ("Pathways", link.shared_pathways)):
        if terms:
            lines += wrapped(line((f"{title}: ", STRONG), "; ".join(t.name for t in terms)), width)
    aspect = api.ASPECTS[link.settings.aspect]
    if not link.shared_terms:
        causes = result.notes() or [f"They share no GO term of {aspect}."]
        return lines + paragraphs((line((cause, NOTICE)) for cause in causes), width)
    best = link.shared_terms[:_MOST_SHARED_TERMS]
    order = f"  {len(best)} of {len(link.shared_terms)}, the most typical first"
    lines.append(line((f"GO terms of {aspect}", STRONG), (order, MUTED)))
    return lines + [part for use in best for part in term_lines(use, width, 3)]


def _score(result: api.Explanation, width: int) -> list[Text]:
    a, b = result.link.a.symbol, result.link.b.symbol
    if result.rank:
        score = f"{b} scores {result.score:.1f}, rank {result.rank} among the associates of {a}."
    else:
        score = f"No flow from {a} reaches {b}."
    lines = [
        heading("Why it ranks there"),
        *wrapped(f"{score} {result.track_record()}".rstrip(), width),
    ]
    lines += _reasons(result, width)
    if len(result.path) > 2:
        path = " → ".join(protein.symbol for protein in result.path)
        lines += wrapped(line("Strongest path: ", (path, ACCENT)), width)
    return lines


def _reasons(result: api.Explanation, width: int) -> list[Text]:
    lines = []
    for title, sign in (("What raised it", 1), ("What lowered it", -1)):
        reasons = [reason for reason in result.reasons if sign * round(reason.points) > 0][::sign]
        if reasons:
            lines.append(
                line((title, STRONG), ("  in points, beside a usual top-ten partner", MUTED))
            )
        for reason in reasons:
            first, *rest = wrapped(reason.words, width, None, _POINTS_WIDTH)
            points = f"{reason.points:+.0f}  ".rjust(_POINTS_WIDTH)
            lines += [line((points, ACCENT)) + first[_POINTS_WIDTH:], *rest]
    return lines


def _similarity(result: api.Explanation, width: int) -> list[Text]:
    link, settings, matches = result.link, result.link.settings, result.term_matches
    name = " ".join(filter(None, (settings.measure, settings.combine, "in", settings.aspect)))
    lines = [
        heading(f"GO similarity {number(link.similarity, '.3f')}") + line((f"  {name}", MUTED))
    ]
    if not matches:
        others = link.shared_terms[_MOST_SHARED_TERMS:]
        if others:
            lines.append(line(("The other shared terms", MUTED)))
        return lines + [part for use in others for part in term_lines(use, width, 3)]
    lines.append(line(("  adds  best-matching term pairs, and their common ancestor", MUTED)))
    for match in matches[:_MOST_TERM_PAIRS]:
        lines += _match_lines(link, match)
    if rest := matches[_MOST_TERM_PAIRS:]:
        added = sum(match.contribution for match in rest)
        lines.append(line((f"{added:6.3f}  ", ACCENT), f"{len(rest)} more pairs"))
    return lines


def _match_lines(link: api.Link, match: api.TermMatch) -> list[Text]:
    if match.a.term == match.b.term:
        evidence = tuple({*match.a.evidence, *match.b.evidence})
        owned = [("both", replace(match.a, evidence=evidence))]
    else:
        owned = [(link.a.symbol, match.a), (link.b.symbol, match.b), ("under", match.ancestor)]
    lines, lead = [], f"{match.contribution:6.3f}  "
    for owner, use in owned:
        ic, codes = linked(f"IC {use.ic:.1f}", use.term.url), ",".join(sorted(use.evidence))
        lines.append(
            line((lead, ACCENT), (f"{owner:<8} ", MUTED), ic, f" {use.term.name} ", (codes, MUTED))
        )
        lead = " " * len(lead)
    return lines
