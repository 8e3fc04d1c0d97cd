"""Names from the annotations, GPI files and alias tables, and ids that the ontology has merged."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppiscope import api
from support import (
    BP,
    DATA,
    FIXTURES,
    TERMS,
    build_from,
    edges_of,
    gaf_row,
    gaf_text,
    needs_real_data,
    obo_text,
)


def fixture(name):
    return (FIXTURES / name).read_text()


def build_human(folder, network, *aliases):
    return build_from(
        folder, network, gaf=fixture("mini.gaf"), obo=fixture("mini.obo"), aliases=aliases
    )


def matched(dataset):
    return dataset.manifest.counts["network proteins found in the annotations"]


def is_known(dataset, name):
    try:
        api.find_protein(dataset, name)
    except api.PpiscopeError:
        return False
    return True


def test_every_gaf_row_gives_names(tmp_path):
    gaf = fixture("synonyms_on_later_row.gaf")
    dataset = build_from(tmp_path, fixture("net_bnumbers.tsv"), gaf=gaf, obo=fixture("mini.obo"))
    assert list(edges_of(dataset)) == [("dnaA", "dnaB")]
    assert api.find_protein(dataset, "b3702").description == "initiator"


def test_a_transcript_number_is_ignored(tmp_path):
    gaf = fixture("tair.gaf")
    dataset = build_from(tmp_path, fixture("net_agi.tsv"), gaf=gaf, obo=fixture("mini.obo"))
    assert set(edges_of(dataset)) == {("ENO1", "RAN3"), ("MCM2", "RAN3")}


def test_a_name_that_is_known_whole_keeps_its_suffix(tmp_path):
    names = ("F46F5", "F46F5.5", "AT1G44900", "AT1G44900.1")
    gaf = "".join(gaf_row(f"X{n}", name, 12, taxon="taxon:6239") for n, name in enumerate(names))
    dataset = build_from(tmp_path, "F46F5.5\tF46F5.6\nAT1G44900.1\tAT1G44900.2\n", gaf=gaf)
    assert set(edges_of(dataset)) == {("F46F5.5", "F46F5.6"), ("AT1G44900", "AT1G44900.1")}


def test_an_alias_table_of_other_versions_joins(tmp_path):
    aliases = "gene_id\tgene_name\nENSG00000141510.17\tTP53\n"
    dataset = build_human(tmp_path, "ENSG00000141510.11\tMDM2\n", aliases)
    assert list(edges_of(dataset)) == [("MDM2", "TP53")]


def gpi_row(identifier, symbol, kind, gene="", parent="", references=""):
    cells = [identifier, symbol, "", "", kind, "NCBITaxon:10090", gene, parent, "", references]
    return "\t".join(cells) + "\n"


CODING, PROTEIN = "SO:0001217", "PR:000000001"
MGI_ROWS = [
    gpi_row("MGI:MGI:1", "Mbd3", CODING, references="UniProtKB:Q9Z2D8"),
    gpi_row("PR:Q9Z2D8", "mMBD3", PROTEIN, "MGI:MGI:1", references="UniProtKB:Q9Z2D8"),
    gpi_row("PR:Q9Z2D8-1", "mMBD3/iso:m1", PROTEIN, "", "PR:Q9Z2D8", "UniProtKB:Q9Z2D8-1"),
    gpi_row("PR:Q9Z2V6", "mHDAC5", PROTEIN, "MGI:MGI:2", references="UniProtKB:Q9Z2V6"),
    gpi_row("PR:Q9Z2V6-2", "mHDAC5/iso:2", PROTEIN, "MGI:MGI:2", references="UniProtKB:Q9Z2V6-2"),
    gpi_row("ENSEMBL:ENSMUST00000043356", "ENSMUST00000043356", "SO:0000234", "MGI:MGI:2"),
    gpi_row("MGI:MGI:3", "Rn7sk", "SO:0001263", references="UniProtKB:Q9Z2D8"),
    gpi_row("ComplexPortal:CPX-1", "NuRD", "GO:0032991", references="UniProtKB:Q9Z2V6"),
]
MOUSE_GAF = "".join(
    gaf_row(f"MGI:{n}", symbol, 12, taxon="taxon:10090")
    for n, symbol in enumerate(("Mbd3", "Hdac5"), 1)
)


@settings(max_examples=6, deadline=None)
@given(rows=st.permutations(MGI_ROWS), header=st.sampled_from(["!", "!!"]))
def test_gpi_2_ties_proteins_and_isoforms_to_their_gene(tmp_path_factory, rows, header):
    gpi = f"{header}gpi-version: 2.0\n" + "".join(rows)
    folder = tmp_path_factory.mktemp("gpi")
    dataset = build_from(folder, "Q9Z2D8\tQ9Z2V6\n", gaf=MOUSE_GAF, aliases=[gpi])
    assert (list(edges_of(dataset)), matched(dataset)) == ([("Hdac5", "Mbd3")], 2)
    assert api.find_protein(dataset, "ENSMUST00000043356").symbol == "Hdac5"
    assert api.find_protein(dataset, "mMBD3/iso:m1").symbol == "Mbd3"


def test_two_proteins_of_one_gene_keep_their_own_references(tmp_path):
    rows = [
        gpi_row(
            f"UniProtKB:{accession}",
            symbol,
            PROTEIN,
            "HGNC:7",
            f"UniProtKB:{accession}",
            f"RefSeq:{ref}",
        )
        for accession, symbol, ref in [("P04637", "TP53", "NP_1"), ("Q00987", "MDM2", "NP_2")]
    ]
    dataset = build_human(tmp_path, "NP_1\tNP_2\n", "!gpi-version: 2.0\n" + "".join(rows))
    assert list(edges_of(dataset)) == [("MDM2", "TP53")]
    assert not is_known(dataset, "7")


@pytest.mark.parametrize(("version", "database"), [("1.2", "WB\t"), ("1.1", "")])
def test_gpi_1_ties_a_protein_to_its_parent(tmp_path, version, database):
    row = f"{database}CE1\tPLK\t\t\tprotein\ttaxon:9606\tUniProtKB:P04637\tRefSeq:NP_1\n"
    dataset = build_human(tmp_path, "NP_1\tMDM2\n", f"!gpi-version: {version}\n{row}")
    assert list(edges_of(dataset)) == [("MDM2", "TP53")]


@needs_real_data
def test_mgis_own_gpi(tmp_path):
    gpi = (DATA / "formats" / "mgi.truncated.gpi2").read_text()
    rows = [line.split("\t") for line in gpi.splitlines() if line.startswith("MGI:")]
    genes = [row for row in rows if row[9].startswith("UniProtKB:") and "|" not in row[9]]
    gaf = "".join(gaf_row(row[0][4:], row[1], 12, taxon="taxon:10090") for row in rows)
    hub, *others = (row[9].removeprefix("UniProtKB:") for row in genes)
    dataset = build_from(tmp_path, "".join(f"{hub}\t{b}\n" for b in others), gaf=gaf, aliases=[gpi])
    assert matched(dataset) == dataset.network_size == len(genes) > 300


def test_every_column_of_ids_joins(tmp_path):
    dataset = build_human(tmp_path, fixture("net_ensg.tsv"), fixture("aliases_four_columns.tsv"))
    assert set(edges_of(dataset)) == {("MDM2", "TP53"), ("CDK1", "TP53")}
    assert api.find_protein(dataset, "ENST00000258149").symbol == "MDM2"
    assert not is_known(dataset, "25")  # a clone's number, which is also the Entrez id of ABL1


BIOMART = {
    "Gene stable ID": ["ENSG00000141510", "ENSG00000135679", "ENSG00000170312"],
    "Gene name": ["TP53", "MDM2", "CDK1"],
    "NCBI gene (formerly Entrezgene) ID": ["7157", "4193", "983"],
    "Gene Synonym": ["LFS1", "HDM2", "CDC2"],
    "Chromosome/scaffold name": ["17", "12", "X"],
    "Gene start (bp)": ["7661779", "68808177", "60778331"],
    "Gene type": ["protein_coding"] * 3,
    "Gene description": ["tumor protein p53", "MDM2 proto-oncogene", "cyclin dependent kinase 1"],
}


@settings(max_examples=8, deadline=None)
@given(headings=st.permutations(list(BIOMART)), separator=st.sampled_from("\t,"))
def test_column_order_never_changes_which_names_join(tmp_path_factory, headings, separator):
    rows = [headings, *zip(*(BIOMART[heading] for heading in headings), strict=True)]
    table = "".join(separator.join(row) + "\n" for row in rows)
    dataset = build_human(tmp_path_factory.mktemp("aliases"), fixture("net_ensg.tsv"), table)
    assert set(edges_of(dataset)) == {("MDM2", "TP53"), ("CDK1", "TP53")}
    assert [api.find_protein(dataset, name).symbol for name in ("983", "HDM2")] == ["CDK1", "MDM2"]
    assert not any(is_known(dataset, name) for name in ("17", "X", "7661779", "protein_coding"))


CHAINS = {
    "tables": (
        "clone\tnote\tensembl\nc1\tfirst batch\tENSG00000141510\nc2\tlate batch\tENSG00000135679\n",
        fixture("biomart.tsv"),
    ),
    "a provider's file and a table": (
        "#string_protein_id\talias\tsource\n"
        "9606.c1\tENSG00000141510\tEnsembl_gene\n9606.c2\tENSG00000135679\tEnsembl_gene\n",
        fixture("biomart.tsv"),
    ),
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("chain", CHAINS)
def test_alias_files_build_on_one_another_in_any_order(tmp_path, chain, order):
    dataset = build_human(tmp_path, "c1\tc2\n", *CHAINS[chain][::order])
    assert (list(edges_of(dataset)), matched(dataset)) == ([("MDM2", "TP53")], 2)


def test_a_providers_distinct_genes_do_not_merge_on_a_shared_reference(tmp_path):
    aliases = "#string_protein_id\talias\tsource\n9606.c1\tP04637\tUniProt_AC\n"
    aliases += "9606.c1\tLOCUS7\tEnsembl_gene\n9606.c2\tLOCUS7\tEnsembl_gene\n"
    assert list(edges_of(build_human(tmp_path, "c1\tc2\n", aliases))) == [("TP53", "c2")]


def obsolete(number, replacement):
    stanza = f"[Term]\nid: GO:{number:07}\nname: old\nnamespace: {BP}\nis_obsolete: true\n"
    return f"{stanza}replaced_by: GO:{replacement:07}\n\n"


def test_replacements_are_followed_through_merged_and_obsolete_ids(tmp_path):
    obo = obo_text(extra=obsolete(70, 99) + obsolete(71, 70) + obsolete(72, 71) + obsolete(73, 74))
    gaf = gaf_text() + gaf_row("S7", "NEW1", 72) + gaf_row("S7", "NEW1", 73)
    dataset = build_from(tmp_path, obo=obo, gaf=gaf)
    assert [use.term.name for use in api.terms_of(dataset, "NEW1")] == ["vesicle tethering"]
    assert dataset.manifest.counts["annotation rows dropped: obsolete term"] == 1


def test_a_parent_may_be_a_merged_id(tmp_path):
    by_merged_id = build_from(tmp_path, obo=obo_text(TERMS | {60: (BP, "x", [99])}), name="a.db")
    by_own_id = build_from(tmp_path, obo=obo_text(TERMS | {60: (BP, "x", [22])}), name="b.db")
    assert by_merged_id.manifest.checksum == by_own_id.manifest.checksum
