"""A dataset of separate cliques, each with its own term, and hits that can be counted by hand.

Every comparison tests all 320 genes. Its hits are:

    early: 8 of EXIT and 5 of TETHER up, and 6 of SPLICE down
    late:  4 of EXIT up, and 7 of IMPORT down
    flat:  none
"""

from itertools import combinations
from pathlib import Path

from support import BP, TERMS, build_from, gaf_row, obo_text, write

CLIQUE_SIZE = 8
TERM_NAMES = {
    "EXIT": "mitotic exit",
    "TETHER": "vesicle tethering",
    "SPLICE": "intron splicing",
    "IMPORT": "nuclear import",
    **{f"IDLE{number}X": f"idle process {number}" for number in range(36)},
}


def clique(stem):
    """Return the genes of a clique, such as EXIT1 to EXIT8."""
    return [f"{stem}{number}" for number in range(1, CLIQUE_SIZE + 1)]


def changes(stem, *values):
    """Give these log fold changes to the first genes of a clique."""
    return dict(zip(clique(stem), values, strict=False))


GENES = [gene for stem in TERM_NAMES for gene in clique(stem)]
EARLY = {
    **changes("EXIT", 2.1, 3.4, 1.2, 4.5, 2.6, 1.7, 3.8, 2.9),
    **changes("TETHER", 1.5, 3.1, 2.2, 1.3, 4.1),
    **changes("SPLICE", -1.4, -3.3, -2.5, -1.1, -4.2, -2.7),
}
LATE = {
    **changes("EXIT", 1.6, 2.4, 3.2, 1.9),
    **changes("IMPORT", -2.3, -1.8, -3.6, -4.4, -1.25, -2.8, -3.9),
}
HITS = {"early": EARLY, "late": LATE, "flat": {}}


def strongest_first(hits, stem):
    """Return a clique's hits, with the largest change in either direction first."""
    genes = [gene for gene in clique(stem) if gene in hits]
    return sorted(genes, key=lambda gene: -abs(hits[gene]))


def build_cliques(folder):
    """Build the dataset, and return its path."""
    terms = {root: TERMS[root] for root in (8150, 3674, 5575)}
    annotations = ["!gaf-version: 2.2\n"]
    edges = []
    for term, (stem, name) in enumerate(TERM_NAMES.items(), 100):
        terms[term] = (BP, name, [8150])
        annotations += [gaf_row(f"S{GENES.index(gene):09}", gene, term) for gene in clique(stem)]
        edges += [f"{a}\t{b}\n" for a, b in combinations(clique(stem), 2)]
    return build_from(folder, "".join(edges), gaf="".join(annotations), obo=obo_text(terms)).path


def write_results(hits_by_comparison, folder=Path()):
    """Write results.csv, in which a hit has an FDR of 0.001 and every other gene one of 0.9."""
    lines = ["contrast,gene,logFC,FDR\n"]
    for comparison, hits in hits_by_comparison.items():
        for number, gene in enumerate(GENES):
            if gene in hits:
                lines.append(f"{comparison},{gene},{hits[gene]},0.001\n")
            else:
                lines.append(f"{comparison},{gene},{0.1 * (-1) ** number},0.9\n")
    return write(folder / "results.csv", "".join(lines))
