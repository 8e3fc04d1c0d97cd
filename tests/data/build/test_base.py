"""Building on another dataset, and the sources that each edge keeps."""

from pathlib import Path

import numpy as np
import pytest

from ppiscope import api
from ppiscope.analysis.datasets import add_edges
from support import (
    FIXTURES,
    ORTHOLOGUES,
    PATHWAYS,
    build_from,
    edges_of,
    gaf_text,
    network_text,
    parse_tsv,
    write,
)

LAB = "bait\tprey\tscore\tpubmed\nCDC5\tTEM1\t0.5\t7\ncdc5\tLONER1\t0.9\t7\nCDC5\tNEW1\t0.8\t\n"
SCORED = "a\tb\tscore\nSEC3\tSEC5\t0.3\nSEC3\tCYS3\t0.6\n"
FORMAT_1 = FIXTURES / "format-1.db"


def link(dataset, a, b):
    link = api.find_link(dataset, a, b)
    return link.sources, sorted(experiment.paper for experiment in link.experiments)


@pytest.fixture
def public(tmp_path):
    files = {"sets": {"p.gmt": PATHWAYS}, "orthologs": {"o.tsv": ORTHOLOGUES}}
    return build_from(tmp_path, network_text(), SCORED, name="public.db", files=files)


def test_adding_edges_to_a_dataset_equals_building_from_all_the_files(public, tmp_path):
    joined = api.build("joined.db", [public.path, write(Path("net2.txt"), LAB)])
    direct = build_from(tmp_path, network_text(), SCORED, LAB, files={"sets": {"p.gmt": PATHWAYS}})
    assert edges_of(joined) == edges_of(direct)
    assert link(joined, "CDC5", "TEM1") == (["net0.txt", "net2.txt"], ["100", "7"])
    for a, b in edges_of(direct):
        assert link(joined, a, b) == link(direct, a, b)
    for method in (api.Blend(threshold=0), api.MFinder(threshold=0)):
        scores = [
            {p.protein.symbol: p.score for p in api.associate(dataset, "SEC3", method).partners}
            for dataset in (joined, direct)
        ]
        assert scores[0] == pytest.approx(scores[1])
    weights = (np.sort(api.Oiip().weights(dataset.evidence)) for dataset in (joined, direct))
    assert np.allclose(*weights)


def test_a_base_gives_its_names_sets_and_orthologues_but_no_edges(public, cli):
    result = cli("build", "--db", "lab", "--base", public.path, "--network", write(Path("l"), LAB))
    lab = api.open_dataset("lab")
    assert result.exit_code == 0 and len(edges_of(lab)) == 3
    assert api.find_protein(lab, "PKX2").id == "YMR001C"
    pathway = api.term_page(lab, api.find_term(lab, "R-SCE-1")).proteins
    assert {lab.protein(number).symbol for number in pathway} == {"CDC5", "TEM1", "ESP1", "CDC14"}
    assert [e.protein.symbol for e in api.match_names(lab, ["Plk1", "Exoc1"])] == ["CDC5", "SEC3"]


def test_a_dataset_goes_by_its_name_under_network(public, cli):
    first = add_edges(public, write(Path("my lab.tsv"), LAB))
    assert first.name == "my_lab" and add_edges(public, "my lab.tsv").name == "my_lab-2"
    assert cli("build", "--db", "again", "--network", "my_lab").exit_code == 0
    rows = parse_tsv(cli("associate", "CDC5", "--edges", "--top", 50, db="again").stdout)
    assert {row["sources"] for row in rows if "NEW1" in row.values()} == {"my lab.tsv"}


def test_a_build_needs_annotations_of_its_network_s_species(public, cli, tmp_path):
    result = cli("build", "--db", "x", "--network", write(Path("l"), LAB))
    assert result.exit_code == 2 and "--base" in result.stderr
    mouse = write(tmp_path / "mouse.gaf", gaf_text(taxon="taxon:10090"))
    with pytest.raises(api.PpiscopeError, match="is yeast, and the annotations are for mouse"):
        api.build("x", [public.path], mouse)


def test_partners_are_sorted_and_filtered_by_their_evidence(tmp_path, cli):
    more = "a\tb\tpubmed\nCDC5\tCLB2\t1|2\nCDC5\tTEM1\t100\n"
    path = build_from(tmp_path, network_text(), more).path

    def listed(*words):
        rows = parse_tsv(cli("associate", "CDC5", "--threshold", 0, *words, db=path).stdout)
        return [(row["symbol"], int(row["papers"]), int(row["sources"])) for row in rows]

    assert listed("--sort", "papers", "--top", 1) == [("CLB2", 3, 2)]
    assert listed("--min-sources", 2) == [row for row in listed() if row[2] == 2] != []
    assert listed("--min-papers", 2) == [("CLB2", 3, 2)]
    assert listed("--direct") == [row for row in listed() if row[2]] != listed()
    assert "passes the filter" in cli("associate", "CDC5", "--min-papers", 9, db=path).stderr


def test_format_1_says_what_needs_a_rebuild_and_can_be_a_base(cli):
    before = FORMAT_1.read_bytes()
    assert "orthologues" in cli("info", db=FORMAT_1).stdout.partition("needs a rebuild")[2]
    assert "has format 1" in cli("enrich", "SEC3", "--sets", "reactome", db=FORMAT_1).stderr
    rebuilt = api.build("new.db", [FORMAT_1], sets=[write(Path("p.gmt"), PATHWAYS)])
    assert edges_of(rebuilt) == edges_of(api.open_dataset(FORMAT_1)) and not rebuilt.rebuild_advice
    assert FORMAT_1.read_bytes() == before
