"""Recognise the forms of protein names, and tidy names before they are compared."""

import re
from collections.abc import Callable, Iterator

MOST_PROTEINS = 200_000
BLANK = "(blank)"  # stands for a row's name where it has none

# Marks for an empty cell. NA is also a synonym of the human XK, and nan a fly gene.
MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none", ".", "unknown"}

Identify = Callable[[str], int | None]  # a number for a known name

YEAST_ORF = re.compile(r"Y[A-P][LR]\d{3}[CW](-[A-Z])?|Q0\d{3}", re.I)
UNIPROT = re.compile(r"[OPQ]\d[A-Z0-9]{3}\d|[A-NR-Z]\d([A-Z][A-Z0-9]{2}\d){1,2}")
SGD_ID = re.compile(r"S\d{9}")

_TAXON_PREFIX = re.compile(r"^\d{4,7}\.(?=\w*[A-Za-z])")
_DATABASE_PREFIX = re.compile(r"^(uniprot(kb)?|sgd|wb|fb|pombase|mgi(?=:mgi)):", re.I)
_FORMATTED_NUMBER = re.compile(r"(\d+|\d{1,3}([, ]\d{3})+)(\.0+)?")  # an Entrez id as 7,157.0
_ISOFORM = re.compile(rf"^({UNIPROT.pattern})-(\d+|PRO_\d+)$")
# Only ids that are known to carry versions: NKX2.5 and Kv1.3 are names in their own right.
_VERSIONED = re.compile(
    r"(ENS[A-Z]{0,4}[GTP]\d{11}|[NXY][MPR]_\d+|AT[1-5CM]G\d{5}"
    rf"|LOC_Os\d\dg\d{{5}}|(?:{UNIPROT.pattern}))\.\d+(_PAR_Y)?",
    re.I,
)
_FASTA_ID = re.compile(r">?(?:(?:sp|tr)\||gi\|\d+\|(?:ref|sp)\|)([\w.-]+)(?:\|.*)?")
_BETWEEN_MEMBERS = re.compile(r"\s*(?:[;,]|///)\s*")
# The prefixes of MaxQuant, FragPipe and the common databases of contaminants.
_SET_ASIDE = {
    "contaminant": re.compile(r"CON__|(?:^|[;,|])(?:Cont|contam|CONTAM)_"),
    "decoy": re.compile(r"REV__|(?:^|[;,|])(?:rev|DECOY|decoy)_"),
}
_SITE = re.compile(r"(.+?)(?:[-_ :(]+p?[STYK]\d+\)?)+(?:_M?\d)?")  # TP53_S15
_MADE_UNIQUE = re.compile(r"(.+)[-._][1-3]")  # by R, scanpy or Seurat, for a repeated name
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Mrz|Okt|Dez)"
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}([-. ]+\d\d(\d\d)?)?|{_MONTH}[- ]\d\d"
    r"|(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d\d(\d\d)?)([ T][\d:]+)?",
    re.I,
)
_TYPOGRAPHY = str.maketrans("’′–‑\xa0", "''-- ", "\u200b\ufeff")


def without_taxon(name: str) -> str:
    return _TAXON_PREFIX.sub("", name)


def bare(name: str) -> str:
    """Remove a name's database, FASTA or taxon prefix, its isoform suffix and its typography."""
    name = name.strip() if name.isascii() else name.translate(_TYPOGRAPHY).strip()
    if "|" in name and ";" not in name and (fasta := _FASTA_ID.fullmatch(name)):
        name = fasta[1]
    if name[:1].isdecimal() and (number := _FORMATTED_NUMBER.fullmatch(name)):
        return number[1].replace(",", "").replace(" ", "")
    if ":" in name or "." in name:
        name = _DATABASE_PREFIX.sub("", without_taxon(name))
    return _ISOFORM.sub(r"\1", name) if "-" in name else name


def unversioned(name: str) -> str:
    """Remove the version or transcript number of ids such as ENSG00000141510.17 and AT1G44900.1.

    Try the whole name first: the worm's F46F5.5 has the same shape, and is no version of F46F5.
    """
    match = _VERSIONED.fullmatch(name)
    return match[1] if match else name


def members(cell: str) -> list[str]:
    """Split a protein group such as P06493;P06493-2 into names. Prose stays whole."""
    if cell.isalnum():
        return [cell]
    names = [name for name in _BETWEEN_MEMBERS.split(cell) if name]
    if not names or any(" " in bare(name) for name in names):
        return [cell]
    return names


def set_aside_as(cell: str) -> str:
    """Return "contaminant" or "decoy" if a protein group holds one, or an empty string."""
    if "_" not in cell:
        return ""
    return next((kind for kind, prefix in _SET_ASIDE.items() if prefix.search(cell)), "")


def without_site(name: str) -> str:
    """Remove a modified site from a name such as TP53_S15."""
    site = _SITE.fullmatch(name)
    return site[1] if site else name


def respellings(name: str) -> Iterator[tuple[str, str]]:
    """Yield what a name may have been before a program changed it, with the kind of change."""
    protein = without_site(name)
    if protein != name:
        yield protein, "site"
    if "." in name:  # R's names hold no hyphen
        yield name.replace(".", "-"), "respelling"
    if repeated := _MADE_UNIQUE.fullmatch(name):
        yield repeated[1], "respelling"


def folded(name: str) -> str:
    """Return the bare name in lower case, for comparisons that ignore case."""
    return bare(name).casefold()


def looks_like_date(name: str) -> bool:
    return _DATE.fullmatch(name) is not None
