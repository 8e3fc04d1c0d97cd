"""Public result files, as their authors saved them, against counts that were made with pandas."""

import csv

import pytest

from ppiscope import api
from support import DATA, needs_real_data

pytestmark = needs_real_data

RESULTS = DATA / "results"
SHEETS = {
    "spectronaut_candidates.xlsx": "1",
    "supp_velmeshev.xls": "1",
}
# The manifest counts the contaminants that Proteome Discoverer flags, and calls preys "up".
RECOUNTED = {
    "pd_thp1.xlsx": {"hits": "393", "up": "265", "down": "128"},
    "apms_asd_baits.txt.gz": {"up": "NA"},
}


def manifest():
    if not RESULTS.exists():
        return []
    with (RESULTS / "manifest.tsv").open() as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def as_counted(counts, expected):
    return f"{sum(counts)} in all" if "in all" in expected else "/".join(map(str, counts))


@pytest.mark.parametrize("known", manifest(), ids=lambda known: known["file"])
def test_a_result_file_is_read_as_it_was_counted(starter, known):
    path, reading = RESULTS / known["file"], api.Reading(sheet=SHEETS.get(known["file"]))
    known = known | RECOUNTED.get(known["file"], {})
    if known["note"] == "should ask":
        with pytest.raises(api.UnclearTableError) as doubt:
            api.open_table(starter, path)
        assert len(doubt.value.answers) == int(known["comparisons"])
        for answer in doubt.value.answers:
            chosen = api.open_table(starter, path, api.Reading(comparison=answer.value)).one()
            assert answer.value in chosen.value_label and len(chosen.background) == 117
        return
    experiment = api.open_table(starter, path, reading)
    every = [comparison.rows for comparison in experiment.comparisons]
    assert len(every) == max(int(known["comparisons"]), 1)
    if not known["hits"][0].isdecimal():
        assert all(rows.is_ranking for rows in every)
    elif "unadjusted" in known["cut"] + known["note"]:  # we adjust them, so ours are fewer
        raw = [int((rows.p_values <= 0.05).sum()) for rows in every]
        assert as_counted(raw, known["hits"]) == known["hits"]
        assert all(str(rows.cut).startswith("adjusted") for rows in every)
    else:
        assert as_counted([rows.hit_count for rows in every], known["hits"]) == known["hits"]
        for way, sign in (("up", 1), ("down", -1)) if known["up"] != "NA" else ():
            assert as_counted([rows.hits_going(sign) for rows in every], known[way]) == known[way]


@pytest.mark.parametrize(
    ("file", "where", "comparisons", "hits"),
    [
        ("deseq2-human.csv.gz", (), 1, 4000),
        ("deseq2-human.csv.gz", "log2FoldChange>0", 1, 2193),
        ("deseq2-yeast.csv.gz", (), 1, 2237),
        ("mageck-mouse.gene_summary.txt.gz", (), 1, 70),
        ("maxquant-proteinGroups.txt.gz", (), 1, 2019),
        ("saint-bcl2.txt", (), 1, 65),
        ("saint-tip49.txt.gz", (), 27, 1666),
        ("supplement-mouse.xlsx", (), 1, 401),
    ],
)
def test_a_whole_table_s_hits(starter, file, where, comparisons, hits):
    every = api.open_table(starter, DATA / "tables" / file, api.Reading(where=where)).comparisons
    assert (len(every), sum(comparison.rows.hit_count for comparison in every)) == (
        comparisons,
        hits,
    )
