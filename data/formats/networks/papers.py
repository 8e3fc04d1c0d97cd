"""The papers that a cell of an edge list cites."""

import re
from decimal import Decimal

_CITATION = re.compile(
    r"""
    (?P<doi>10\.\d+/[^\s|;,]+)
    | (?P<scientific>\d[.,]\d+[eE]\+?\d\d?\b)
    | (?P<whole>\d+)(?:[.,]0+\b)?
    """,
    re.VERBOSE,
)


def cited_papers(cell: str) -> list[str]:
    """Return the DOIs and PubMed ids. A column with gaps is often saved as decimal numbers."""
    papers = []
    for citation in _CITATION.finditer(cell):
        if not citation["scientific"]:
            papers.append(citation["doi"] or citation["whole"])
            continue
        number = Decimal(citation["scientific"].replace(",", "."))
        # 1.23E+07 has lost digits, and would name another paper.
        if number.as_tuple().exponent == 0:
            papers.append(str(number))
    return papers
