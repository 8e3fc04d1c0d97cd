"""Libraries of sets: reading them, storing them, and what enrichment and search make of them."""

import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from ppiscope import api
from ppiscope.analysis.gene_sets import complex_library, libraries
from ppiscope.data.files.text import from_string
from ppiscope.data.formats.gene_sets import read_sets
from support import ACCESSIONS, COMPLEX_PORTAL, PATHWAYS, build_from, parse_tsv, write

EXOCYST = ["SEC3", "SEC5", "SEC6", "SEC8"]


def with_files(folder, **files):
    return build_from(folder, aliases=[ACCESSIONS], files=files)


def contents(library):
    symbol = library.dataset.protein
    return {
        library.term(index).name: sorted(symbol(n).symbol for n in library.sets.members[index])
        for index in range(len(library.sets))
    }


@pytest.fixture
def stocked(tmp_path):
    return with_files(tmp_path, sets={"p.gmt": PATHWAYS}, complexes={"c.tsv": COMPLEX_PORTAL})


names = st.from_regex(r"[A-Z]{3}[1-9]", fullmatch=True)


@given(
    st.dictionaries(
        st.from_regex(r"[a-z]{3} [a-z]{4}", fullmatch=True), st.lists(names, min_size=1), min_size=1
    ),
    st.sampled_from(["", "na", "http://example.org/set", "Some words"]),
    st.sampled_from(["\n", "\r\n", "\t\t\n", "\n\n"]),
)
def test_any_way_of_saving_a_gmt_gives_its_sets(sets, description, ending):
    text = "".join(
        "\t".join([name, description, *members]) + ending for name, members in sets.items()
    )
    _, gene_sets = read_sets(from_string(text), "yeast", lambda name: None)
    assert {gene_set.name: gene_set.members for gene_set in gene_sets} == sets


@pytest.mark.parametrize("line", ["Mitotic exit\tR-SCE-1\tCDC5", "R-SCE-1\tMitotic exit\tCDC5"])
def test_a_set_s_id_may_come_first_or_second(line):
    [pathway] = read_sets(from_string(line), "yeast", lambda name: None)[1]
    assert (pathway.id, pathway.name) == ("R-SCE-1", "Mitotic exit")


def test_reactome_s_table_gives_this_species_pathways(tmp_path):
    rows = [
        ("P30003", "R-SCE-2", "Saccharomyces cerevisiae"),
        ("P30005", "R-HSA-2", "Homo sapiens"),
    ]
    text = "".join(f"{a}\t{b}\thttp://x\t Secretion\tIEA\t{c}\n" for a, b, c in rows)
    dataset = with_files(tmp_path, sets={"UniProt2Reactome.txt": text})
    assert contents(libraries(dataset)["reactome"]) == {"Secretion": ["SEC3"]}


@pytest.mark.parametrize(
    "text",
    [
        COMPLEX_PORTAL,
        "ComplexID\tComplexName\tOrganism\tsubunits(UniProt IDs)\n"
        "1\tExocyst\tYeast\tP30003;P30005;(P30006,P30008)\n2\tOther\tRat\tP30003;P30005\n",
        "complex_id\tcomplex_name\torganism\tcomment_complex\tsubunits_uniprot_id\n"
        '1\tExocyst\tYeast\t"Two\nlines"\tP30003;P30005;P30006;P30008\n',
        "name,members\nExocyst,SEC3 SEC5 SEC6 SEC8\n",
        "Exocyst\tna\tSEC3\tSEC5\tSEC6\tSEC8\n",
    ],
    ids=["Complex Portal", "CORUM 3", "CORUM 5", "table", "GMT"],
)
def test_each_format_of_complexes(tmp_path, text):
    dataset = with_files(tmp_path, complexes={"c.txt": text})
    assert contents(complex_library(dataset)) == {"Exocyst": EXOCYST}


def test_without_curated_complexes_go_s_stand_in(starter):
    complexes = contents(complex_library(starter))
    assert {"INO80", "ACTR5", "RUVBL1"} <= set(complexes["Ino80 complex"])
    assert "protein-containing complex" not in complexes and "nucleus" not in complexes


def test_a_member_in_other_case_or_by_a_synonym_is_a_stranger_among_exact_symbols(tmp_path):
    dataset = with_files(tmp_path, sets={"v.gmt": "Virus\tna\tSEC3\tSEC5\tSEC6\tcys3\tPKX2\n"})
    assert contents(libraries(dataset)["v"]) == {"Virus": ["SEC3", "SEC5", "SEC6"]}


@pytest.mark.parametrize(
    ("argument", "text", "message"),
    [
        ("sets", "CDC5\nTEM1\n", "line 1: this is no named set"),
        ("sets", "", "no set with a member"),
        ("sets", "<html>\n", "line 1"),
        ("sets", "Set\tna\tXYZ1\tXYZ2\n", "None of the 2 members"),
        ("complexes", COMPLEX_PORTAL + "CPX-2\tCut\n", "line 3: a complex lacks"),
        ("complexes", COMPLEX_PORTAL.replace("559292", "9606"), "complexes of human, not yeast"),
        ("orthologs", "a\tb\tc\nX1\tY1\tZ1\n", "names no species"),
        ("orthologs", "Gene1ID\tGene1Symbol\nA\tB\n", "lacks the Alliance's column"),
        ("orthologs", "mouse\tyeast\nPlk1\tXYZ1\n", "None of the yeast genes"),
    ],
)
def test_a_malformed_file_is_named_and_the_old_dataset_stays(tmp_path, argument, text, message):
    before = (path := build_from(tmp_path).path).read_bytes()
    with pytest.raises(api.PpiscopeError, match=message) as failure:
        with_files(tmp_path, **{argument: {"bad.txt": text}})
    assert "bad.txt" in str(failure.value) and path.read_bytes() == before


def test_a_page_search_and_a_name_cover_every_library(stocked, cli):
    libraries = {
        s.library: [use.term.name for use in s.terms]
        for s in api.protein_page(stocked, "SEC3").libraries
    }
    assert (libraries["complexes"], libraries["reactome"]) == (["Exocyst"], ["Secretion"])
    assert [term.id for term in api.search_terms(stocked, "secretion")] == ["R-SCE-2"]
    assert [term.name for term in api.search_terms(stocked, "cpx-1")] == ["Exocyst"]
    members = parse_tsv(cli("terms", "CPX-1", db=stocked.path).stdout)
    assert sorted(row["symbol"] for row in members) == EXOCYST
    rows = parse_tsv(cli("search", "--terms", "exocyst", db=stocked.path).stdout)
    assert {row["library"] for row in rows} == {"CC", "complexes"}


def test_a_gmt_file_gives_the_same_whether_it_is_stored_or_not(stocked, cli):
    words = "enrich", *EXOCYST, "--max-q", 1, "--sets"
    stored = cli(*words, "reactome", db=stocked.path).stdout
    assert "Secretion" in stored and cli(*words, write(Path("my.gmt"), PATHWAYS)).stdout == stored
    result = api.enrich(stocked, EXOCYST, sets=["my.gmt", "CC"], max_q=1)
    assert (
        parse_tsv(cli(*shlex.split(result.command)[1:]).stdout)[0]["term"]
        == result.terms[0].term.id
    )


def test_an_aspect_alone_is_tested_on_request_and_an_unknown_library_is_an_error(stocked, cli):
    def tested(*words):
        result = cli("enrich", *EXOCYST, "TEM1", "--max-q", 1, "--no-fold", *words, db=stocked.path)
        return {row["library"] for row in parse_tsv(result.stdout)}

    assert tested() == {"BP", "MF", "CC", "reactome", "complexes"}
    assert tested("--aspect", "cc") == {"CC"}
    result = cli("enrich", "SEC3", "--sets", "kegg", db=stocked.path)
    assert result.exit_code == 2 and "It has BP, MF, CC, complexes, reactome" in result.stderr


def test_the_fanconi_genes_give_reactome_s_pathway(starter):
    terms = api.enrich(starter, ["FANCA", "FANCC", "FANCE", "FANCF", "FANCG", "FANCL"]).terms
    assert "Fanconi Anemia Pathway" in [term.name for term in terms[0].folded]
    for term in terms:
        sizes = term.background, term.size, term.tested
        assert term.p_value == pytest.approx(stats.hypergeom.sf(len(term.proteins) - 1, *sizes))


def test_a_line_of_spaces_in_corum_is_no_complex(small):
    header = "ComplexID\tComplexName\tsubunits(Gene name)\n"
    rows = header + "1\tFirst\tSEC3;SEC5\n   \n2\tNext\tCDC5;CLB2\n"
    built = api.build("c.db", [small.path], complexes=write(Path("corum.txt"), rows))
    assert [library.sets for library in built.manifest.libraries] == [2]
