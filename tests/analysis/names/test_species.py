"""Lists whose species is in doubt, and lists that only seem so."""

import gzip
import random
from pathlib import Path

import pytest

from ppiscope import api
from ppiscope.core.parameters import as_option, spell
from support import DATA, needs_real_data, write

ZEBRAFISH = "mcm2 mcm3 mcm4 cdc45 pcna tp53 myod1 myog and1 pax6a sox9b fn1a shha"
MATING = "STE2 STE4 STE5 STE7 STE11 STE12 FUS3 FUS1 GPA1 AGA1 AGA2 FIG2 BAR1 MFA1"
MOUSE = "Trp53 Mdm2 Cdk1 Mcm2 Gpi1"


def meant(dataset, names, **options):
    entries = api.match_names(dataset, names.split(), **options)
    return entries[0].species, [entry.protein.symbol for entry in entries if entry.protein]


@pytest.mark.parametrize(
    ("names", "advice"),
    [
        (ZEBRAFISH, "`ppiscope build` makes any other's"),
        (f"{ZEBRAFISH} si:ch211-1a1.1 zgc:100001", "annotations of zebrafish"),
        (MATING, "ppiscope fetch yeast"),
        ("STE2 STE5 STE12 FUS1 FAR1 BAR1 AGA1 FIG1", "ppiscope fetch yeast"),
        ("YBL023C YMR001C YFL026W YDR103W YHR084W", "ppiscope fetch yeast"),
        ("AT1G44900 AT5G46280.1 AT2G16440", "annotations of Arabidopsis"),
        ("PHYA PHYB CRY1 CCA1 LHY TOC1 FLC FT SOC1 PIF4 HY5 ABI3", "ppiscope build"),
        ("FBgn0014861 FBgn0284442", "ppiscope fetch fly"),
        ("Mcm2 Mcm3 Cdk1 CG1234 CG5678 l(2)gl", "ppiscope fetch fly"),
        ("Mcm2 Mcm3 Cdk1 wg hh dpp ftz Ubx Antp", "`ppiscope build` makes any other's"),
        ("daf-2 daf-16 unc-54 F46F5.5", "ppiscope fetch worm"),
        ("ENSDARG00000102798_mcm2 ENSDARG00000024204_mcm3", "annotations of zebrafish"),
        ("ENSRNOG00000016316 ENSRNOG00000010756", "annotations of rat"),
    ],
)
def test_a_doubtful_species_stops_with_what_to_fetch_or_build(starter, names, advice):
    with pytest.raises(api.WrongSpeciesError) as stop:
        meant(starter, names)
    assert advice in spell(stop.value.advice, as_option)


def test_a_stated_species_overrules_the_doubt(starter):
    assert "WDHD1" in meant(starter, ZEBRAFISH, species="human")[1]
    assert "MAPK3" in meant(starter, MATING, species="yeast")[1]


def test_a_table_of_any_species_is_summarised_but_not_analysed(starter, cli):
    rows = "".join(f"AT1G{number:05},2,0.001\n" for number in range(1010, 1100, 10))
    table = write(Path("plant.csv"), "gene,log2FoldChange,padj\n" + rows)
    assert cli("triage", table, "--summary", db="starter").exit_code == 0
    result = cli("enrich", table, db="starter")
    assert result.exit_code == 1
    assert "ppiscope build" in result.stderr and "--column" not in result.stderr


@pytest.mark.parametrize(
    ("names", "species"),
    [
        ("tp53 mdm2 p21 bax puma noxa atm typo1 typo2", ""),
        ("mcm2 mcm3 cdk1 linc00115 mir21 rp11-34p13.7 ac004556.1 rpl7p1 hoxa-as2", ""),
        ("TP53 HDM2 LINC00115 MIR21 SNORD3A AC004556.1 RPL7P1 HOXA-AS2 RNU6-1 chr1_9", ""),
        (f"{MOUSE} Gm1234 Gm2345 Gm3456 Gm4567 4930447C04Rik A930001C03Rik Mir21a", "mouse"),
        (f"{MOUSE} ENSMUSG00000099901 ENSMUSG00000099902 ENSMUSG00000099903 "
         "ENSMUSG00000099904 ENSMUSG00000099905 ENSMUSG00000099906", "mouse"),
        ("YBL023C YMR001C YFL026W YDR103W", "yeast"),
    ],
)  # fmt: skip
def test_rnas_slips_and_lower_case_raise_no_doubt(starter, names, species):
    told, symbols = meant(starter, names)
    assert told == species and len(symbols) >= 2


def test_a_rat_s_list_is_called_a_rat_s_and_carried_over(starter, cli):
    names = "Tp53 Mdm2 Cdk1 Zfp281 RT1-Ba RGD1305350"
    assert meant(starter, names) == ("rat", ["TP53", "MDM2", "CDK1", "ZNF281"])
    assert meant(starter, "Zfp281", species="rat") == ("rat", ["ZNF281"])
    assert "These are rat genes" in cli("triage", *names.split(), db="starter").stderr


def test_a_mouse_s_former_symbols_are_called_unknown_and_not_guessed(starter, cli):
    names = "Adck4 Agpat6 Mcm2 Mcm3 Cdk1"
    assert meant(starter, names) == ("mouse", ["MCM2", "MCM3", "CDK1"])
    notes = " ".join(cli("triage", *names.split(), db="starter").stderr.split())
    assert "2 unknown" in notes and "former symbols" in notes and "Adck4 of COQ8B" in notes


def test_sets_of_another_species_are_refused_by_their_file(starter):
    gmt = write(Path("mating.gmt"), "\t".join(["Mating", "", *MATING.split()]))
    with pytest.raises(api.InputError, match=r"mating\.gmt: .*yeast"):
        api.enrich(starter, ["MCM2", "MCM3"], sets=[gmt])


@needs_real_data
@pytest.mark.parametrize("gaf", ["worm/wb.gaf.gz", "fly/goa_fly.gaf.gz"])
def test_real_lists_of_other_animals_stop(starter, gaf):
    with gzip.open(DATA / gaf, "rt") as lines:
        symbols = sorted({line.split("\t")[2] for line in lines if not line.startswith("!")})
    chance = random.Random(0)
    for size in [30, 200] * 5:
        with pytest.raises(api.WrongSpeciesError):
            api.match_names(starter, chance.sample(symbols, size))
