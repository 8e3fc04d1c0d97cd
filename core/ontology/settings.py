"""Which annotations count, and how the similarity of two proteins is measured."""

import re
from dataclasses import dataclass

from ppiscope.core.errors import UsageError
from ppiscope.core.ontology.evidence import EVIDENCE_CODES
from ppiscope.core.ontology.similarity.measures import MEASURES
from ppiscope.core.ontology.similarity.protein_pairs import COMBINATIONS
from ppiscope.core.settings import Settings, setting

ASPECTS = {"BP": "biological process", "MF": "molecular function", "CC": "cellular component"}


@dataclass(frozen=True, kw_only=True)
class Scope(Settings):
    """The GO aspect and the evidence filter, which decide which annotations count."""

    aspect: str = setting(
        "BP",
        "The part of GO: biological process, molecular function or cellular component.",
        choices=ASPECTS,
        metavar="[BP|MF|CC]",
    )
    exclude_evidence: tuple[str, ...] = setting(
        (), "GO evidence codes whose annotations are ignored, such as IEA,IPI.", metavar="CODES"
    )

    def __post_init__(self) -> None:
        excluded: str | tuple[str, ...] = self.exclude_evidence
        text = excluded if isinstance(excluded, str) else ",".join(excluded)
        codes = set(re.split(r"[,\s]+", text.upper())) - {""}
        if unknown := codes - set(EVIDENCE_CODES):
            cause = f"{min(unknown)!r} is no GO evidence code."
            raise UsageError(cause, f"They are {' '.join(EVIDENCE_CODES)}.")
        object.__setattr__(self, "exclude_evidence", tuple(sorted(codes)))
        super().__post_init__()


@dataclass(frozen=True, kw_only=True)
class Weighting(Scope):
    """The settings of GO similarity: a scope, a measure, and how terms' scores are combined."""

    measure: str = setting(
        "icnd",
        "The measure of GO similarity; `ppiscope measures` lists them.",
        choices=MEASURES,
        metavar="NAME",
    )
    combine: str | None = setting(
        None,
        "How the scores of two proteins' terms become one: by best-match average, average or "
        "maximum. Default: bma, but max for tcss.",
        choices=COMBINATIONS,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        measure = MEASURES[self.measure]
        if measure.terms:
            object.__setattr__(self, "combine", self.combine or measure.default_combination)
        elif self.combine:
            raise UsageError(f"{self.measure} compares proteins whole, so it takes no `combine=`.")
