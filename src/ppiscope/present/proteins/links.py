"""Wording the link between two proteins."""

from collections import Counter
from collections.abc import Sequence

from ppiscope.analysis.proteins.links import Link
from ppiscope.core.text import listed

_MOST_NAMED = 3  # methods, and papers, in one sentence


def interaction_sentence(link: Link) -> str:
    """Say whether the two interact, and by which experiments and papers."""
    if link.a == link.b:
        return f"Both names mean {link.a.symbol}."
    pair = f"{link.a.symbol} and {link.b.symbol}"
    if link.edge is None:
        return f"{pair} have no recorded interaction in this dataset."
    method_counts = Counter(assay.method for assay in link.experiments if assay.method)
    methods = [method for method, _ in method_counts.most_common()]
    citations = [assay.citation for assay in reversed(link.experiments) if assay.paper]
    papers = list(dict.fromkeys(citations))
    if not methods and not papers:
        sources = listed(link.sources or ["the network's files"])
        return f"{pair} interact according to {sources}, with no experiment or paper named."
    sentence = f"{pair} interact, as shown"
    if methods:
        sentence += f" by {_first_few(methods)}"
    if papers:
        noun = "paper" if len(papers) == 1 else "papers"
        sentence += f" in {len(papers)} {noun} ({_first_few(papers)})"
    return f"{sentence}."


def in_common_sentences(link: Link) -> list[str]:
    """Write a sentence each for the family and the best complex, pathway and term they share."""
    sentences = []
    if link.is_only_a_paralogue:
        sentences.append(
            f"{link.b.symbol} may be only a paralogue: both belong to {link.shared_family}, "
            "and so are annotated alike."
        )
    if link.shared_complexes:
        sentences.append(f"Both are in the {link.shared_complexes[0].name}.")
    if link.shared_pathways:
        sentences.append(f'Both are in the pathway "{link.shared_pathways[0].name}".')
    if link.shared_terms:
        sentences.append(f'Both are annotated with "{link.shared_terms[0].term.name}".')
    return sentences


def _first_few(names: Sequence[str]) -> str:
    """List the first names and count the others, unless only one other is left."""
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} others"])
