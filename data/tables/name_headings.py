"""Telling the headings of columns of names by their words."""

import re


def _any_word_of(words: str) -> str:
    return words.replace(" ", "|")


_NAME_WORDS = _any_word_of(
    "proteins? prot genes? nodes? source target bait prey interactors? partners? ids? names? "
    "symbols? orfs? alias(es)? synonyms? accessions? uniprot(kb)? entrez ensembl refseq hgnc "
    "query hits? locus identifiers? entry"
)
_QUALIFIERS = _any_word_of(
    "from to systematic standard official first second left right col(umn)? complex(es)? "
    "clusters? members majority leading primary stable external ncbi mgi list tag of a b u v x y p"
)
_NAME_WORD = re.compile(f"({_NAME_WORDS}){{1,2}}")
_HEADING_WORD = re.compile(f"({_NAME_WORDS}|{_QUALIFIERS}){{1,2}}")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NUMBERED_LIKE_A_NAME = re.compile(r"\d\d|[3-9]|:\d|^[A-Za-z]{2}\d$")  # ORF73, ID1; not Gene1
_GENE_NUMBERS = re.compile(r"entrez|gene|ncbi|locus|bait|prey|node|source|target|interactor", re.I)


def _words(cell: str) -> list[str]:
    """Split a heading into lower-case words, also at the capitals of "PreyGene"."""
    whole = cell.casefold()
    if _HEADING_WORD.fullmatch(whole):
        return [whole]
    return [word.casefold() for word in _WORD.findall(cell.replace("IDs", "Ids"))]


def is_heading(cell: str) -> bool:
    """Tell whether a cell is mostly words that head columns of names, as "Protein A" is."""
    words = _words(cell)
    known = [word for word in words if _HEADING_WORD.fullmatch(word)]
    if not known or _NUMBERED_LIKE_A_NAME.search(cell):
        return False
    if len(known) == len(words):
        return True
    return 2 * len(known) >= len(words) and any(len(word) > 1 for word in known)


def heads_names(cell: str) -> bool:
    """Tell whether a heading announces names, as "Gene names" does and "gene length" does not."""
    words = _words(cell)
    return (
        all(_HEADING_WORD.fullmatch(word) for word in words)
        and any(_NAME_WORD.search(word) for word in words)
        and not _NUMBERED_LIKE_A_NAME.search(cell)
    )


def heads_gene_numbers(cell: str) -> bool:
    """Tell whether whole numbers under a heading are Entrez ids. Under "id" they count rows."""
    return heads_names(cell) and bool(_GENE_NUMBERS.search(cell))
