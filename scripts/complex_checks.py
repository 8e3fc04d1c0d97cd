"""Check that a whole complex is called whole, and that a subunit left out of it is named."""

from collections.abc import Sequence
from dataclasses import dataclass

from ppiscope import api
from ppiscope.analysis.enrichment.complexes import complexes_in

# A language model wrote these down. Each has one paralogue for each place in the complex.
TEXTBOOK = [
    "GINS1 GINS2 GINS3 GINS4",
    "RPA1 RPA2 RPA3",
    "EXOC1 EXOC2 EXOC3 EXOC4 EXOC5 EXOC6 EXOC7 EXOC8",
    "ACTR2 ACTR3 ARPC1B ARPC2 ARPC3 ARPC4 ARPC5",
    "MCM2 MCM3 MCM4 MCM5 MCM6 MCM7",
    "TCP1 CCT2 CCT3 CCT4 CCT5 CCT6A CCT7 CCT8",
    "SMC1A SMC3 RAD21 STAG2",
    "VPS35 VPS29 VPS26A",
    "EZH2 EED SUZ12 RBBP4",
    "MRE11 RAD50 NBN",
    "SDHA SDHB SDHC SDHD",
    "AP2A1 AP2B1 AP2M1 AP2S1",
    "EIF2S1 EIF2S2 EIF2S3",
    "COPA COPB1 COPB2 COPG1 ARCN1 COPE COPZ1",
    "CDK7 CCNH MNAT1",
    "CHUK IKBKB IKBKG",
    "PSEN1 NCSTN APH1A PSENEN",
    "PRKAA1 PRKAB1 PRKAG1",
    "ORC1 ORC2 ORC3 ORC4 ORC5 ORC6",
    "RFC1 RFC2 RFC3 RFC4 RFC5",
    "GPS1 COPS2 COPS3 COPS4 COPS5 COPS6 COPS7A COPS8",
    "SMC2 SMC4 NCAPD2 NCAPG NCAPH",
    "NDC80 NUF2 SPC24 SPC25",
    "AURKB INCENP BIRC5 CDCA8",
    "PFDN1 PFDN2 VBP1 PFDN4 PFDN5 PFDN6",
    "COG1 COG2 COG3 COG4 COG5 COG6 COG7 COG8",
    "TERF1 TERF2 POT1 TINF2 ACD TERF2IP",
    "RAD9A RAD1 HUS1",
    "POLA1 POLA2 PRIM1 PRIM2",
    "EIF2B1 EIF2B2 EIF2B3 EIF2B4 EIF2B5",
]


@dataclass
class Wholeness:
    """The counts of complexes and subunits that `wholeness` tried and got right."""

    complexes: int = 0
    with_a_row: int = 0  # complexes that match a known one
    whole: int = 0  # complexes whose best match has nothing missing
    left_out: int = 0  # subunits of the whole complexes, each left out in turn
    named: int = 0  # subunits that were then named as the only one missing


def wholeness(dataset: api.Dataset, complexes: Sequence[Sequence[str]]) -> Wholeness:
    """Look up each complex of three or more proteins, whole and then less one subunit at a time."""
    counts = Wholeness()
    for names in complexes:
        entries = api.match_names(dataset, names, species="own")
        members = list(dict.fromkeys(entry.protein for entry in entries if entry.protein))
        if len(members) < 3:
            continue
        rows = complexes_in(dataset, members, None)
        counts.complexes += 1
        counts.with_a_row += bool(rows)
        if not rows or rows[0].lacking:
            continue
        counts.whole += 1
        for member in members:
            others = [other for other in members if other != member]
            best = complexes_in(dataset, others, None)[:1]
            counts.left_out += 1
            counts.named += any(len(row.lacking) == 1 and member in row.missing for row in best)
    return counts
