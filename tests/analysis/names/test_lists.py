"""Names as experiments give them: the right protein, or none."""

from pathlib import Path

import pytest

from ppiscope import api
from ppiscope.present.findings.wording import preys_sentence
from support import edges_of, write


def matched(dataset, names):
    entries = api.match_names(dataset, names.split())
    return " ".join(entry.protein.symbol if entry.protein else "-" for entry in entries)


def bait_of(dataset, label):
    text = f"Bait\tPrey\tBFDR\n{label}\tCDK9\t0\n{label}\tCCNT1\t0\n"
    return api.triage(dataset, api.pasted_table(dataset, text)).pull_down


@pytest.mark.parametrize("label", ["SARS-CoV2 N", "HIV Tat", "Tat", "HPV16 E6", "nsp1", "ZIKV_NS5"])
def test_another_organism_s_bait_stays_itself(starter, label):
    pull_down = bait_of(starter, label)
    assert pull_down.bait is None and "another organism's" in preys_sentence(pull_down)
    assert not any(prey.relation for prey in pull_down.preys.values())
    assert api.triage(starter, ["CDK9", "CCNT1"], bait=label).pull_down.bait is None


@pytest.mark.parametrize(
    ("label", "symbol"),
    [
        ("TAT", "TAT"),
        ("WT_MCM2", "MCM2"),
        ("myc-BCL2", "BCL2"),
        ("MYC_FLAG", "MYC"),
        ("APP_nuc", "APP"),
    ],
)
def test_our_own_bait_is_found_in_its_label(starter, label, symbol):
    assert bait_of(starter, label).bait.symbol == symbol


def test_mouse_symbols_in_capitals_are_mouse_genes(starter):
    assert matched(starter, "TRP53 GPI1 CAR2 ZFP207 MCM2") == "TP53 GPI CA2 ZNF207 MCM2"
    assert matched(starter, "TP53 GPI1 CA2 ZNF207 MCM2") == "TP53 PIGQ CA2 ZNF207 MCM2"


def test_uniprot_s_entry_names_match_no_gene_by_chance(starter):
    assert matched(starter, "RL7 RL11 1433B HS90A MCM2 IF4E") == "- - - - MCM2 -"
    assert matched(starter, "P53 HER2 ERK2 MCM2") == "TP53 ERBB2 MAPK1 MCM2"


@pytest.mark.parametrize(
    ("name", "symbol", "how"),
    [
        ("TP53_S15", "TP53", "site"),
        ("RB1-pS807", "RB1", "site"),
        ("P04637_S15_S20", "TP53", "site"),
        ("HLA.DRA", "HLA-DRA", "respelling"),
        ("TBCE.1", "TBCE", "respelling"),
    ],
)
def test_a_site_or_a_respelt_name_is_matched_and_marked(starter, cli, name, symbol, how):
    [entry] = api.match_names(starter, [name])
    assert (entry.protein.symbol, entry.matched_by) == (symbol, how)
    assert f"{name} as {symbol}" in cli("triage", name, "MCM2", db="starter").stderr


def test_a_mouse_s_sites_are_carried_over(starter):
    assert matched(starter, "Trp53_S15 Gpi1_S107 Mcm2_S27") == "TP53 GPI MCM2"


@pytest.mark.parametrize(
    ("name", "status"),
    [("Cont_P02768", "contaminant"), ("contam_sp|P02768|ALBU_HUMAN", "contaminant"),
     ("sp|Cont_P02768|ALBU_HUMAN", "contaminant"), ("rev_sp|P04637|P53_HUMAN", "decoy")],
)  # fmt: skip
def test_contaminants_and_decoys_are_set_aside(starter, name, status):
    assert api.match_names(starter, [name])[0].status == status


def test_another_species_ensembl_ids_are_called_so(starter):
    names = ["ENSG00000073111", "ENSG00000112118", "ENSBTAG00000000101", "ENSBTAG00000000102"]
    assert "another species' Ensembl ids" in " ".join(api.triage(starter, names).notes())


@pytest.mark.parametrize("command", ["triage", "enrich", "associate"])
def test_a_list_of_which_next_to_nothing_matches_is_an_error_with_its_cause(starter, cli, command):
    write(Path("probes.txt"), "\n".join(["TP53", *(f"{n}_at" for n in range(1000, 1100))]))
    result = cli(command, "probes.txt", db="starter")
    assert result.exit_code == 1 and not result.stdout
    assert "Next to no name" in result.stderr and "microarray probe ids" in result.stderr


def test_a_build_follows_the_rules_of_lists(starter):
    network = write(Path("mouse.csv"), "a,b\nTrp53,Mdm2\nGpi1,Pgk1\nCar2,Xyz9\n")
    pull_down = write(Path("viral.csv"), "Bait,Prey,BFDR\nTat,CDK9,0\nWT_MCM2,MCM3,0\n")
    built = api.build("lab", [network, pull_down], base="starter")
    assert set(map(frozenset, edges_of(built))) == {
        frozenset(pair.split("|"))
        for pair in ("TP53|MDM2", "GPI|PGK1", "CA2|Xyz9 (mouse)", "Tat (bait)|CDK9", "MCM2|MCM3")
    }
