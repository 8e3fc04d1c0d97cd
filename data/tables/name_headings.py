"""Whether a heading is that of a column of names."""

import re


def _words_pattern(words: str) -> str:
    return words.replace(" ", "|")


_NAME_WORDS = _words_pattern(
    "proteins? prot genes? nodes? source target bait prey interactors? partners? ids? names? "
    "symbols? orfs? alias(es)? synonyms? accessions? uniprot(kb)? entrez ensembl refseq hgnc "
    "query hits? locus identifiers? entry"
)
_QUALIFIERS = _words_pattern(
    "from to systematic standard official first second left right col(umn)? complex(es)? "
    "clusters? members majority leading primary stable external ncbi mgi list tag of a b u v x y p"
)
_NAME_WORD = re.compile(f"({_NAME_WORDS}){{1,2}}")
_HEADING_WORD = re.compile(f"({_NAME_WORDS}|{_QUALIFIERS}){{1,2}}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NUMBERED_LIKE_A_NAME = re.compile(r"\d\d|[3-9]|:\d|^[A-Za-z]{2}\d$")  # ORF73, ID1; not Gene1
_GENE_NUMBERS = re.compile(r"entrez|gene|ncbi|locus|bait|prey|node|source|target|interactor", re.I)


def _words(cell: str) -> list[str]:
    if _HEADING_WORD.fullmatch(whole := cell.casefold()):
        return [whole]
    return [word.casefold() for word in _WORD.findall(cell.replace("IDs", "Ids"))]


def is_heading(cell: str) -> bool:
    """Mostly words that head columns of names, as in "Protein A" or "from"."""
    words = _words(cell)
    known = [word for word in words if _HEADING_WORD.fullmatch(word)]
    if not known or _NUMBERED_LIKE_A_NAME.search(cell):
        return False
    return len(known) == len(words) or (
        2 * len(known) >= len(words) and any(len(word) > 1 for word in known)
    )


def heads_names(cell: str) -> bool:
    """True of "Gene names" and "PreyGene", but not of "gene length" or "Number of proteins"."""
    words = _words(cell)
    return (
        all(_HEADING_WORD.fullmatch(word) for word in words)
        and any(_NAME_WORD.search(word) for word in words)
        and not _NUMBERED_LIKE_A_NAME.search(cell)
    )


def heads_gene_numbers(cell: str) -> bool:
    """Whether whole numbers under this heading are Entrez ids. Under "id" they count rows."""
    return heads_names(cell) and bool(_GENE_NUMBERS.search(cell))
