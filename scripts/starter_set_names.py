"""Give printable names to the sets that MSigDB names in capitals and underscores."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

_HALLMARKS = {
    "EPITHELIAL_MESENCHYMAL_TRANSITION": "Epithelial-mesenchymal transition",
    "ESTROGEN_RESPONSE_EARLY": "Estrogen response, early",
    "ESTROGEN_RESPONSE_LATE": "Estrogen response, late",
    "G2M_CHECKPOINT": "G2/M checkpoint",
    "IL2_STAT5_SIGNALING": "IL-2/STAT5 signaling",
    "IL6_JAK_STAT3_SIGNALING": "IL-6/JAK/STAT3 signaling",
    "KRAS_SIGNALING_DN": "Repressed by KRAS signaling",
    "KRAS_SIGNALING_UP": "Induced by KRAS signaling",
    "MTORC1_SIGNALING": "mTORC1 signaling",
    "MYC_TARGETS_V1": "MYC targets, set 1",
    "MYC_TARGETS_V2": "MYC targets, set 2",
    "P53_PATHWAY": "p53 pathway",
    "PI3K_AKT_MTOR_SIGNALING": "PI3K/AKT/mTOR signaling",
    "TGF_BETA_SIGNALING": "TGF-beta signaling",
    "TNFA_SIGNALING_VIA_NFKB": "TNF-alpha signaling via NF-kB",
    "UV_RESPONSE_DN": "Repressed in the UV response",
    "UV_RESPONSE_UP": "Induced in the UV response",
    "WNT_BETA_CATENIN_SIGNALING": "Wnt/beta-catenin signaling",
    "E2F_TARGETS": "E2F targets",
    "DNA_REPAIR": "DNA repair",
}
# What follows the first author in a cell type's name, the longer first, and the organ it means.
_ORGANS = {
    "ADULT_OLFACTORY_NEUROEPITHELIUM": "olfactory epithelium",
    "EMBRYONIC_CTX(_BIG_GROUPS|_BRAIN)?": "embryonic cortex",
    "(ESOPHAGUS|STOMACH|(LARGE|SMALL)_INTESTINE)_2\\dW": "fetal {}",
    "(LARGE_INTESTINE)_ADULT": "{}",
    "EYE_(CHOROID|CORNEA|IRIS)(_SCLERA|_CILIARY_BODY)?": "{}",
    "MAIN_FETAL": "fetus",
    "FETAL_([A-Z]+)": "fetal {}",
    "ADULT_(KIDNEY)": "{}",
    "(MIDBRAIN)_NEUROTYPES": "fetal {}",
    "DEVELOPING_(HEART)": "fetal {}",
    "PFC(_MAJOR_TYPES)?": "fetal prefrontal cortex",
    "DUODENAL": "duodenum",
    "ESOPHAGEAL": "esophagus",
    "GASTRIC": "stomach",
    "(BONE_MARROW|CORD_BLOOD|SKELETAL_MUSCLE|LIVER|LUNG|OVARY|PANCREAS)": "{}",
}
_CLUSTER = re.compile(r"^(CL?\d+|C[A-J]|\d+|(EX|IN)_\d)_|_\d$")
_SPELLED_OUT = {
    "ALVEOLAR_EPITHELIAL_TYPE": "ALVEOLAR_TYPE",
    "LSECS": "SINUSOIDAL_ENDOTHELIAL_CELL",
    "MVECS": "MACROVASCULAR_ENDOTHELIAL_CELL",
    "H?OPC": "OLIGODENDROCYTE_PRECURSOR",
    "NK_NKT": "NK_OR_NKT",
    "DECENDING": "DESCENDING",
    "PC": "PLASMA_CELL",
    "OLIG": "OLIGODENDROCYTE",
    "NSC": "NEURAL_STEM_CELL",
    "HSC": "HEMATOPOIETIC_STEM_CELL",
    "CLP": "COMMON_LYMPHOID_PROGENITOR",
    "LMPP": "LYMPHOID-PRIMED_PROGENITOR",
    "ERP": "ERYTHROID_PROGENITOR",
    "MEP": "MEGAKARYOCYTE-ERYTHROID_PROGENITOR",
    "MKP": "MEGAKARYOCYTE_PROGENITOR",
    "GRAN": "GRANULOCYTE_PROGENITOR",
    "RPE": "PIGMENT_EPITHELIUM",
    "RGC": "GANGLION_CELL",
    "HDA\\d?": "DOPAMINERGIC_NEURON",
    "HENDO": "ENDOTHELIAL_CELL",
    "HGABA": "GABAERGIC_NEURON",
    "HMGL": "MICROGLIA",
    "HNB[A-Z]*\\d?": "NEUROBLAST",
    "HN?PROG[A-Z]*": "PROGENITOR",
    "HOMTN": "OCULOMOTOR_NEURON",
    "HPERIC": "PERICYTE",
    "HRGL\\d[A-C]?": "RADIAL_GLIA",
    "HRN": "RED_NUCLEUS_NEURON",
    "HSERT": "SEROTONERGIC_NEURON",
}
_CAPITALS = {"NK", "NKT", "MHC", "II", "EC", "ENS", "FAP", "AVR", "AEA", "DVR", "INP", "NPC", "ORG"}
_EPONYMS = {"KUPFFER", "PANETH", "PURKINJE", "SCHWANN", "CAJAL", "RETZIUS", "MULLER", "HENLE"}
_PLURAL = re.compile(r"(cell|cyte|blast|phage|neuron|phil|progenitor)s\b")


def hallmark_name(key: str) -> str:
    """Turn a key such as HALLMARK_FATTY_ACID_METABOLISM into "Fatty acid metabolism"."""
    key = key.removeprefix("HALLMARK_")
    return _HALLMARKS.get(key) or key.replace("_", " ").capitalize()


def cell_names(keys: Iterable[str], symbols: Collection[str]) -> dict[str, str]:
    """Name each cell type's key, as in "Alveolar type 2 cell (lung)", and number any repeats."""
    parts = {key: _type_and_organ(key, symbols) for key in sorted(keys)}
    total = Counter(parts.values())
    seen: Counter[tuple[str, str]] = Counter()
    names = {}
    for key, (kind, organ) in parts.items():
        seen[kind, organ] += 1
        number = f", set {seen[kind, organ]}" if total[kind, organ] > 1 else ""
        names[key] = f"{kind}{number} ({organ})"
    return names


def _split_organ(key: str) -> tuple[str, str]:
    """Return the organ that follows the author in a key, in words, and the rest of the key."""
    _author, _, rest = key.partition("_")
    for pattern, template in _ORGANS.items():
        if match := re.match(f"{pattern}_", rest):
            organ = template.format(*match.groups()).replace("_", " ").lower()
            return organ, rest[match.end() :]
    raise ValueError(f"{key} names no known organ.")


def _type_and_organ(key: str, symbols: Collection[str]) -> tuple[str, str]:
    organ, kind = _split_organ(key)
    kind = _CLUSTER.sub("", kind)
    for short, long in _SPELLED_OUT.items():
        kind = re.sub(f"(?<![A-Z]){short}(?![A-Z\\d])", long, kind)
    kind = re.sub(r"(?<=[A-Z\d])_?(POSITIVE|POS|HIGH|LOW)(?=_|$)", r"_\1", kind)
    words = " ".join(_cased(word, symbols) for word in kind.split("_"))
    words = re.sub(r" (positive|pos)\b", "+", words)
    words = _PLURAL.sub(r"\1", words)
    words = re.sub(r"(cyte|blast|phage|phil) cell\b", r"\1", words)
    words = re.sub(r" (high|low|like)\b", r"-\1", words)
    return words[0].upper() + words[1:], organ


def _cased(word: str, symbols: Collection[str]) -> str:
    """Lower a word's case, unless it is a person's name, an abbreviation, a code or a gene."""
    if word in _EPONYMS:
        return word.capitalize()
    if len(word) == 1 or word in _CAPITALS or word in symbols:
        return word
    is_code = word[0].isalpha() and any(map(str.isdecimal, word))  # such as CD4
    return word if is_code else word.lower()
