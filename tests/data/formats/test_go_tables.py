"""Annotations that are no GAF."""

from pathlib import Path

import pytest

from ppiscope import api
from support import DATA, build_from, needs_real_data, write

DIGEST = "0123456789abcdef" * 2
SCAN = (
    f"{{}}\t{DIGEST}\t90\tPfam\tPF1\tA domain\t1\t9\t1e-9\tT\t01-01-2024\tIPR1\tA domain\t{{}}\t-\n"
)
EXPECTED = {"g1": {"GO:0000012", "GO:0000040"}, "g2": {"GO:0000022"}}
TABLES = {
    "pairs": "g1\tGO:0000012\ng1\tGO:0000040\ng2\tGO:0000022\n",
    "spaces": "g1 GO:0000012 GO:0000040\ng2 GO:0000022\n",
    "term first": "term,gene\nGO:0000012,g1\nGO:0000040,g1\nGO:0000022,g2\n",
    "row numbers": '"","gene","GO"\n"1","g1","GO:0000012;GO:0000040"\n"2","g2","GO:0000022"\n',
    "topGO": "g1\tGO:0000012, GO:0000040\r\ng2\tGO:0000099\r\n",
    "Blast2GO": "g1\tGO:0000012\tkinase\ng1\tEC:2.7.1.1\ng1\tGO:0000040\ng2\tGO:0000022\n",
    "UniProt": "Entry\tGene Names\tGene Ontology (GO)\n"
    "g3\t\t\ng1\tAAA1 BBB1\tx [GO:0000012]; y [GO:0000040]\ng2\t\tx [GO:0000022]\n",
    "BioMart": "Gene stable ID\tGO term accession\tGO term definition\n"
    "g1\tGO:0000012\tUnlike GO:0000031.\ng1\tGO:0000040\t\ng2\tGO:0000022\t\n",
    "gene2go": "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\n1\tg1\tGO:0000012\tIDA\t-\n"
    "1\tg1\tGO:0000040\tIMP\tenables\n1\tg2\tGO:0000022\tIDA\t-\n"
    "1\tg2\tGO:0000031\tIC\tNOT enables\n",
    "InterProScan": SCAN.format("g1", "-")
    + SCAN.format("g1", "GO:0000012(InterPro)|GO:0000040(PANTHER)")
    + SCAN.format("g2", "GO:0000022"),
    "eggNOG": "## emapper-2.1\n#query\tseed_ortholog\tPreferred_name\tGOs\n"
    "g1\t1.x\tPLK1\tGO:0000012,GO:0000040\ng2\t1.y\tPLK1\tGO:0000022\n"
    "g3\t1.z\t-\t-\n## 3 queries\n",
}


def annotations(dataset, gene):
    return [use for shelf in api.protein_page(dataset, gene).libraries[:3] for use in shelf.terms]


@pytest.mark.parametrize("kind", TABLES)
def test_each_table_gives_the_same_electronic_annotations(tmp_path, kind):
    dataset = build_from(tmp_path, "g1\tg2\n", gaf=TABLES[kind])
    for gene, terms in EXPECTED.items():
        uses = annotations(dataset, gene)
        assert {use.term.id for use in uses} == terms
        assert {use.evidence for use in uses} == {("IEA",)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SCAN.format("g1", "-"), "-goterms"),
        ("GO:0000012\nGO:0000040\n", "no column of genes"),
        (TABLES["gene2go"] + "2\tg9\tGO:0000022\tIDA\t-\n", "several species"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(tmp_path, text, message):
    with pytest.raises(api.PpiscopeError, match=message):
        build_from(tmp_path, "g1\tg2\n", gaf=text)


@needs_real_data
@pytest.mark.parametrize(
    ("file", "gene", "term"),
    [
        ("eggnog.emapper.annotations", "8364.ENSXETP00000006050", "GO:0004931"),
        ("topgo_geneid2go.map", "068724", "GO:0006935"),
    ],
)
def test_real_files_build_with_the_starter_s_ontology(starter, file, gene, term):
    network = write(Path("net.tsv"), f"from\tto\n{gene}\tother\n")
    dataset = api.build("x", [network], DATA / "formats" / file)
    assert term in {use.term.id for use in annotations(dataset, gene)}
