"""TCSS through the public API, on an ontology large enough for the authors' cutoffs to matter."""

from math import log

import pytest

from support import BP, CC, MF, build_from, gaf_text, obo_text, parse_tsv

ROOTS = {"BP": (BP, 8150), "MF": (MF, 3674), "CC": (CC, 5575)}

# Under the root lie TRUNK, OTHER and many leaves. TRUNK is over LEFT and RIGHT, which are each
# over leaves of their own. Each leaf annotates one protein.
TRUNK = 1
OTHER = 2
LEFT = 3
RIGHT = 4
LEAVES = {LEFT: range(10, 14), RIGHT: range(20, 28), OTHER: range(30, 60)}


def scorer(tmp_path, cli, aspect, term_count):
    namespace, root = ROOTS[aspect]
    parents = {TRUNK: root, OTHER: root, LEFT: TRUNK, RIGHT: TRUNK}
    parents |= {leaf: parent for parent, leaves in LEAVES.items() for leaf in leaves}
    parents |= dict.fromkeys(range(10_000, 10_000 + term_count - len(parents) - 1), root)
    terms = {number: (space, space, []) for space, number in ROOTS.values()}
    terms |= {term: (namespace, f"term {term}", [parent]) for term, parent in parents.items()}
    genes = {f"P{term}": (f"ORF{term}", "", str(term)) for term in parents if term > RIGHT}
    dataset = build_from(tmp_path, "P10\tP11\n", gaf=gaf_text(genes), obo=obo_text(terms))

    def score(a, b):
        result = cli("similarity", a, b, "--measure", "tcss", "--aspect", aspect, db=dataset.path)
        [row] = parse_tsv(result.stdout)
        return pytest.approx(float(row["score"]), abs=1e-5)

    return score


def test_a_case_worked_on_paper(tmp_path, cli):
    """Of 500 terms, 495 are leaves. Topological IC is log10(500 / terms at or below):

    OTHER 1.21, TRUNK 1.52, LEFT 2.00, RIGHT 1.74, and a leaf 2.70, which is over CC's 2.4.
    RIGHT is under 1.2 times TRUNK, so it and its leaves stay in TRUNK's subgraph.
    LEFT is the head with the greatest IC, and a leaf has the greatest IC in each subgraph.
    """
    score = scorer(tmp_path, cli, "CC", 500)
    leaf, left, right, trunk = (log(495 / proteins) for proteins in (1, 4, 8, 12))
    assert score("P10", "P11") == left / leaf  # within LEFT's subgraph
    assert score("P20", "P21") == right / leaf  # within TRUNK's
    assert score("P10", "P20") == trunk / left  # LEFT and TRUNK, on the meta-graph
    assert score("P10", "P30") == 0  # LEFT and OTHER share only the root


@pytest.mark.parametrize(
    ("aspect", "term_count", "leaves_are_heads"),
    [
        ("CC", 251, True),  # log10(251) is just under 2.4
        ("CC", 252, False),
        ("MF", 1995, True),
        ("MF", 1996, False),
        ("BP", 3162, True),
        ("BP", 3163, False),
    ],
)
def test_each_aspect_has_its_own_cutoff(tmp_path, cli, aspect, term_count, leaves_are_heads):
    score = scorer(tmp_path, cli, aspect, term_count)
    proteins = term_count - 5
    # Two leaves of OTHER share a subgraph or not, but the greatest IC is a leaf's either way.
    assert score("P30", "P31") == log(proteins / 30) / log(proteins)
    # Across subgraphs, the scale is the greatest IC of any head: a leaf's, or else LEFT's.
    scale = log(proteins) if leaves_are_heads else log(proteins / 4)
    assert score("P10", "P20") == log(proteins / 12) / scale
