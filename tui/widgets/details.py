"""What the detail panel and the details dialog say about proteins, links, terms and clusters."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from ppiscope import api
from ppiscope.api import ASPECTS, LibraryTerms, symbols
from ppiscope.core.text import count, listed
from ppiscope.present.drawing.layout.scene import Scene
from ppiscope.present.drawing.terminal.canvas import COLOURED_GROUPS, Role
from ppiscope.present.text.lines import heading, line, linked, number, wrapped
from ppiscope.present.text.styles import ACCENT, MUTED, ROLES, STRONG
from ppiscope.present.text.terms import card_lines, papers, term_lines
from ppiscope.present.text.values import signed

STRIP = 6  # a panel of fewer rows than this gets the short form
EVERYTHING = 10_000  # rows, for a dialog that scrolls
_FEWEST_TERMS = 3  # rows
LINK_ROWS = 13  # any more go to terms and papers
_ROOMY_LINK = 12
_PAPER_WIDTH = 9
_CLUSTER_FACT_ROWS = 18


def title(protein: api.Protein) -> Text:
    other = "" if protein.id == protein.symbol else f"  {protein.id}"
    return line(
        (protein.symbol, STRONG), (f"{other}  {count(protein.degree, 'interaction')}", MUTED)
    )


def protein_strip(page: api.ProteinPage, width: int, height: int) -> list[Text]:
    first = title(page.protein) + line("  ", page.protein.description)
    return [first, *wrapped(f"{page.card.about} {page.card.prediction}", width, height - 1)]


def protein_lines(page: api.ProteinPage, width: int, height: int) -> list[Text]:
    """Its name and its card, and then as many of its processes as there is room for."""
    lines = [title(page.protein), *wrapped(line((page.protein.description, MUTED)), width, 2)]
    lines += card_lines(page.card, width, max(height - len(lines), 1))
    room = height - len(lines) - 2
    if room >= _FEWEST_TERMS and page.libraries[0].terms:
        lines += [line(), *_library_lines(page.libraries[0], width, room, 2)]
    return lines


def whole_page(page: api.ProteinPage, width: int) -> list[Text]:
    lines = [title(page.protein), *wrapped(page.protein.description, width), line()]
    lines += card_lines(page.card, width)
    if page.other_names:
        lines += wrapped(line((f"Also {', '.join(page.other_names)}", MUTED)), width)
    if page.links:
        lines.append(line(*(p for link in page.links.items() for p in (linked(*link), "  "))))
    for library in page.libraries:
        lines += [line(), *_library_lines(library, width, EVERYTHING, 3)]
    return lines


def library_heading(library_terms: LibraryTerms) -> Text:
    return heading(library_terms.title[:1].upper() + library_terms.title[1:])


def _library_lines(
    library_terms: LibraryTerms, width: int, room: int, rows_per_term: int
) -> list[Text]:
    name = library_heading(library_terms)
    if not library_terms.terms:
        return [name, *wrapped(line((library_terms.why_none, MUTED)), width, room)]
    lines: list[Text] = []
    shown = 0
    for use in library_terms.terms:
        more = term_lines(use, width, rows_per_term)
        if shown and len(lines) + len(more) > room:
            break
        lines, shown = lines + more, shown + 1
    return [name + line((f"  {shown} of {len(library_terms.terms)}", MUTED)), *lines]


def link_lines(link: api.Link, width: int, height: int) -> list[Text]:
    """Why two proteins are associated, in brief."""
    shared = link.in_common() or link.why_unannotated or ["They share no GO term or pathway."]
    if height < STRIP:
        name = heading(link.b.symbol) + line("  ", (link.b.description, MUTED))
        return [
            name,
            *wrapped(line((_support(link), ACCENT), " ", " ".join(shared)), width, height - 1),
        ]
    lines = [
        heading(f"Why {link.b.symbol}?") + line((f"  with {link.a.symbol}", MUTED)),
        *wrapped(line((link.b.description, MUTED)), width, 2 if height > _ROOMY_LINK else 1),
        *wrapped(line((_support(link), ACCENT)), width, 2),
    ]
    rows_of_papers = 1 + max(height - LINK_ROWS, 0) // 4
    if cited := papers(link.experiments, rows_of_papers * (width // _PAPER_WIDTH) - 2)[1:]:
        source = "PubMed" if link.experiments[-1].paper.isdecimal() else "See"
        lines += wrapped(line((source, MUTED), *cited), width, rows_of_papers)
    for sentence in shared:
        lines += wrapped(sentence, width, max(min(height - len(lines), 4), 0))
    others = [part for use in link.shared_terms[1:height] for part in term_lines(use, width)]
    if others and height - len(lines) > _FEWEST_TERMS:
        lines += [line(("They also share", MUTED)), *others]
    return lines[:height]


def group_key(scene: Scene, width: int, height: int) -> list[Text]:
    """The groups that the picture's colours stand for. Their members are named if there is room."""
    groups = scene.groups[: min(height - 2, COLOURED_GROUPS)]
    lines = [heading("Groups")] if groups else []
    for group, (name, nodes) in enumerate(groups):
        style = ROLES[Role.of_group(group)]
        members = " ".join(scene.labels[node] for node in nodes)
        if 2 * len(groups) + 2 <= height:
            lines += [line((f"■ {name}", style)), line((f"  {members}", MUTED))]
        else:
            lines.append(line((f"■ {scene.labels[nodes[0]]}… ", style), name))
    return [*lines, line()] if lines else []


def _support(link: api.Link) -> str:
    if link.edge is None:
        return "No recorded interaction; x shows the path."
    if cited := {assay.paper for assay in link.experiments if assay.paper}:
        return f"They interact, by {count(len(cited), 'paper')}."
    return f"They interact, by {listed(link.sources or ['the network'])}."


def term_panel(use: api.TermUse, width: int, height: int) -> list[Text]:
    term = use.term
    facts = f" · {ASPECTS.get(term.aspect, term.aspect)} · {count(use.size, 'protein')}"
    facts_line = line(linked(term.id, term.url), (facts, MUTED))
    if height < STRIP:
        return [facts_line, *wrapped(term.definition, width, height - 1)]
    top = [*wrapped(heading(term.name), width), *wrapped(facts_line, width)]
    if use.evidence:
        kinds = (f"{api.best_evidence([code])} ({code})" for code in use.evidence)
        top += wrapped(line((f"Evidence: {', '.join(kinds)}", MUTED)), width)
    top += wrapped(
        line((f"Information content {number(use.ic)}; a rarer term has more.", MUTED)), width
    )
    return [*top, line(), *wrapped(term.definition, width, height - len(top) - 1)]


def _status(cluster: api.Cluster) -> str:
    if not cluster.known:
        return "New: like no complex that this dataset knows"
    if cluster.extra:
        return f"Extends {cluster.known.name} by {' '.join(sorted(symbols(cluster.extra)))}"
    return f"Known: {cluster.known.name}"


def cluster_panel(cluster: api.Cluster, width: int, height: int) -> list[Text]:
    size = len(cluster.members)
    best_terms = [
        line((f"{best.holders} of {size}: ", MUTED), best.term.name)
        for best in cluster.best_terms.values()
    ]
    if height < STRIP:
        return [line((_status(cluster), ACCENT)), *best_terms][:height]
    facts = [f"{count(size, 'protein')} · density {cluster.density:.2f}"]
    if cluster.named_for:
        facts.append(f"{cluster.named_for.holders} of {size} have this term")
    if cluster.within:
        facts.append(f"Lies within cluster {cluster.within}")
    members = " ".join(sorted(protein.symbol for protein in cluster.members))
    return [
        *wrapped(heading(f"{cluster.number}. {cluster.name}"), width, 3),
        *(line((fact, MUTED)) for fact in facts),
        *wrapped(line((_status(cluster), ACCENT)), width, 4),
        line(),
        *wrapped(members, width, max(height - _CLUSTER_FACT_ROWS, 2)),
        line(),
        line(("Its most distinctive GO terms", MUTED)),
        *(part for text in best_terms for part in wrapped(text, width, 2)),
    ]


def group_panel(group: api.Group, table: api.Comparison, width: int, height: int) -> list[Text]:
    facts = line((f"{count(len(group.members), 'protein')} · p {group.p_value:.3f}", ACCENT))
    if group.mean_value is not None:
        facts += line((" · mean ", ACCENT), signed(group.mean_value, width=0))
    if height < STRIP or not table.value_label:
        members = " ".join(sorted(symbols(group.members)))
        return [
            *wrapped(heading(group.name), width, 1 + height // STRIP),
            facts,
            *wrapped(members, width),
        ]
    ordered = sorted(group.members, key=lambda protein: -abs(table.values.get(protein, 0)))
    rows = [line(f"{protein.symbol:<10}", signed(table.values.get(protein))) for protein in ordered]
    lines = [*wrapped(heading(group.name), width, 3), facts, line(), *rows]
    if len(lines) > height:
        lines[height - 1 :] = [line((f"and {len(lines) - height + 1} more", MUTED))]
    return lines


def set_panel(
    enriched: api.EnrichedSet, new: Sequence[api.NewMember], width: int, height: int
) -> list[Text]:
    """Describe a theme or a complex that a list is enriched in, and name its proteins."""
    term, parts = enriched.term, {"Hits": symbols(enriched.proteins)}
    facts = f"{enriched.top_hits} of its {enriched.size} proteins are among "
    facts += f"the {enriched.top} {'strongest ' if enriched.top < enriched.tested else ''}hits, "
    facts += f"{enriched.fold_enrichment:.2g} times what chance would give."
    if isinstance(enriched, api.FoundComplex):
        parts, facts = {"Found": parts["Hits"], "Missing": enriched.missing_names}, ""
    if height < STRIP:
        parts["Likely new members"] = symbols(own.protein for own in new)
        lines = [line((f"{title}: ", STRONG), " ".join(own)) for title, own in parts.items() if own]
        return [*lines, line((f"False discovery rate {enriched.q_value:.0e}. {facts}", MUTED))]
    source = line(
        linked(term.id, term.url), (f" · {term.aspect} · q {enriched.q_value:.1e}", MUTED)
    )
    lines = [
        *wrapped(heading(enriched.title), width, 3),
        source,
        *wrapped(line((facts, MUTED)), width),
        line(),
    ]
    for title, names in parts.items():
        if names:
            lines += wrapped(line((f"{title}: ", STRONG), " ".join(names)), width, height // 5)
    if new:
        lines += [line(), heading("Likely new members")]
    for own in new:
        lines += wrapped(line((f"{own.protein.symbol} ", STRONG), (own.reason, MUTED)), width, 2)
    return [*lines, line(), *wrapped(line((term.definition, MUTED)), width)]
