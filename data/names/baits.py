"""Find the protein that a bait's label names, such as MCM2 in WT_MCM2."""

import re
from collections.abc import Callable

_LABEL_PARTS = re.compile(r"[_\s./:]+|-(?=[A-Za-z]{2})")
_TAGS = re.compile(
    r"bait|wt|mut|ko|kd|ctrl|ip|ap|[nc]t|\d?x?flag|e?gfp|ha|myc|his|tap|strep|bira\*?|bioid2?|"
    r"turboid|\d+",
    re.I,
)
# A letter or a number that tells a terminus, a batch or a replicate is often some gene's synonym.
_VARIANT = re.compile(r"[a-z]|(?:r|rep|exp|run|set|batch|clone)\d+", re.I)
_PATHOGENS = (
    r"(?:sars|mers|h)[-_ ]?cov\w*|cov-?\d|mers|[hs]iv|htlv|h[abcdep]v|ebv|kshv|hsv|vzv|hhv|h?cmv|"
    r"denv|dengue|zikv|zika|wnv|yfv|chikv|i[ab]v|flu|influenza|h\dn\d|ebov|ebola|rsv|vsv|vacv|sv40|"
    r"mcpyv|adv|mtb|\w*virus|viral|salmonella|legionella|chlamydia|shigella"
)
_VIRAL_PROTEINS = r"nsp\d+|orf\d+[a-z]*|ns\d[ab]?|spike|ebna\d[abc]?|lmp[12][ab]?"
_FOREIGN = re.compile(rf"(?<![a-z\d])(?:(?:{_PATHOGENS})\d*|{_VIRAL_PROTEINS})(?![a-z\d])", re.I)
# In capitals, some of these are human genes.
_RETROVIRAL = re.compile(r"\b(?:Tat|Rev|Nef|Vif|Vp[rux]|Gag|Pol|Env|Tax)\b")


def is_foreign(label: str) -> bool:
    """Tell whether the label names a pathogen, or one of its proteins."""
    return bool(_FOREIGN.search(label) or _RETROVIRAL.search(label.replace("_", " ")))


def bait_name(label: str, knows: Callable[[str], bool]) -> str | None:
    """Return the label's one protein, or None if it has none or several, or is a pathogen's."""
    if is_foreign(label):
        return None
    if knows(label):
        return label
    words = [word for word in _LABEL_PARTS.split(label) if not _VARIANT.fullmatch(word)]
    known_words = list(filter(knows, words))
    proteins = [word for word in known_words if not _TAGS.fullmatch(word)]
    if not proteins:  # MYC is a tag too
        proteins = [word for word in known_words if word.upper() == "MYC"]
    return proteins[0] if len(proteins) == 1 else None
