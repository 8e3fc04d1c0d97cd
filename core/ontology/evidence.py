"""What GO's evidence codes mean."""

from collections.abc import Collection

_KINDS = {
    "experiment": "EXP IDA IPI IMP IGI IEP",
    "large-scale experiment": "HTP HDA HMP HGI HEP",
    "related genes": "IBA IBD IKR IRD",
    "similar sequence": "ISS ISO ISA ISM IGC RCA",
    "stated by authors": "TAS NAS",
    "inferred by a curator": "IC",
    "automatic": "IEA",
}
NOT_RECORDED = "NR"  # GO has retired it, but older files have it
EVIDENCE_CODES = [*" ".join(_KINDS.values()).split(), "ND", NOT_RECORDED]
EXPERIMENTAL = frozenset(_KINDS["experiment"].split())


def best_evidence(codes: Collection[str]) -> str:
    """Put GO's evidence codes into words.

    Args:
        codes: Such as IDA and IEA.

    Returns:
        The surest kind among them; empty if none is known.
    """
    for kind, kind_codes in _KINDS.items():
        if set(codes) & set(kind_codes.split()):
            return kind
    return ""
