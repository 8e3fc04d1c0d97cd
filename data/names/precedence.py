"""Decide which protein a name means when several claim it, for lists, searches and builds alike."""

from collections.abc import Sequence
from typing import NamedTuple

from ppiscope.data.names.records import Kind, NameRow
from ppiscope.data.names.syntax import MISSING


class Precedence(NamedTuple):
    """A sort key for claims to a name, by which the strongest claim comes first."""

    breaks_case_rule: bool  # of a species in which Dl and dl are different genes
    tier: int  # ids and symbols, then aliases, then synonyms
    is_other_case: bool
    is_not_id: bool  # of exact spellings, an id beats a symbol


class ProductMerit(NamedTuple):
    """A sort key for accessions that share a symbol. The greatest stands for their gene."""

    is_in_network: bool
    annotation_rows: int
    degree: int


def precedence(name: str, claim: NameRow, case_matters: bool) -> Precedence:
    is_other_case = claim.spelling != name
    return Precedence(
        breaks_case_rule=case_matters and is_other_case,
        tier=max(claim.kind, Kind.SYMBOL),
        is_other_case=is_other_case,
        is_not_id=is_other_case or claim.kind != Kind.IDENTIFIER,
    )


def best_claims(name: str, claims: Sequence[NameRow], case_matters: bool) -> list[NameRow]:
    """Return the claims that no other beats. If several genes have one, the name is ambiguous."""
    if name.casefold() in MISSING:  # R's NA is no mention of the gene that was once called so
        claims = [claim for claim in claims if claim.kind <= Kind.SYMBOL and claim.spelling == name]
    if len(claims) < 2:
        return list(claims)
    best = min(precedence(name, claim, case_matters) for claim in claims)
    return sorted(claim for claim in claims if precedence(name, claim, case_matters) == best)
