"""A workbook's sheets, and Python's own lists and dicts, as experiments."""

import shlex

import numpy as np
import pytest

from ppiscope import api
from support import parse_tsv, workbook

NAMES = ["SEC3", "SEC5", "SEC6", "SEC8", "CDC5", "TEM1", "ESP1", "CLB2"]
EXOCYST = NAMES[:4]


def contrast(hits):
    rows = [(name, 2.5, 0.001) if name in hits else (name, 0.05, 0.9) for name in NAMES]
    return [("gene", "logFC", "FDR"), *rows]


LEGEND = [["Table S1"], ["logFC", "the change in expression"], ["FDR", "its adjusted p-value"]]


def hits_by_name(experiment):
    return {found.name: api.symbols(found.proteins) for found in experiment.comparisons}


def test_each_sheet_is_a_comparison_and_a_legend_is_listed_as_unused(small):
    path = workbook("book.xlsx", Legend=LEGEND, drug=contrast(EXOCYST), heat=contrast(NAMES[4:7]))
    experiment = api.open_table(small, path)
    assert hits_by_name(experiment) == {"drug": EXOCYST, "heat": NAMES[4:7]}
    assert "Unused sheets: Legend." in api.table_summary(experiment).notes()


def test_the_recorded_commands_of_sheets_repeat_their_results(small, cli):
    path = workbook("book.xlsx", drug=contrast(EXOCYST), heat=contrast(NAMES[3:7]))
    experiment = api.open_table(small, path)
    every = api.triage(small, experiment)
    for result in (every, every.each["heat"], api.compare_lists(*experiment.comparisons)):
        printed = cli(*shlex.split(result.command)[1:]).stdout
        assert (
            len(parse_tsv(printed)) > 3
            and printed == result.save("out.tsv", force=True).read_text()
        )


@pytest.mark.parametrize("second", [contrast(EXOCYST)[:4], [[name] for name in EXOCYST]])
def test_an_excerpt_or_a_sheet_of_another_kind_is_asked_about(small, second):
    with pytest.raises(api.UnclearTableError, match="`sheet='all'` or `sheet='best'`"):
        api.open_table(small, workbook("book.xlsx", all=contrast(EXOCYST), best=second))


def test_a_list_can_do_without_a_name_as_a_series_can(small):
    themes = api.enrich(small, [*EXOCYST, "NOSUCH1", None, np.nan], max_q=1)
    assert themes.table().rows == api.enrich(small, EXOCYST, max_q=1).table().rows
    assert "1 not found: NOSUCH1." in themes.notes()


@pytest.mark.parametrize("kind", [list, set, np.array])
def test_a_dict_of_lists_is_a_comparison_for_each(small, kind):
    lists = {"genes": kind(EXOCYST), "UP": kind(sorted(NAMES[4:]))}
    expected = {"genes": EXOCYST, "UP": sorted(NAMES[4:])}
    assert hits_by_name(api.open_table(small, lists)) == expected
    assert list(api.enrich(small, lists, max_q=1).each) == list(api.triage(small, lists).each)


def test_a_dict_may_hold_columns_or_a_value_for_each_name(small):
    header, *rows = contrast(EXOCYST)
    columns = dict(zip(header, zip(*rows, strict=True), strict=True))
    assert api.symbols(api.open_table(small, columns).one().proteins) == EXOCYST
    rows = api.open_table(small, {"SEC3": 2.5, "SEC5": -1.5}).one().rows
    assert (list(rows.names), rows.values.tolist()) == (["SEC3", "SEC5"], [2.5, -1.5])


class AnnData:
    """Like the real class, it gives views of itself when it is indexed."""

    def __getitem__(self, index):
        return [AnnData()][index]


@pytest.mark.parametrize("ask", [api.enrich, api.triage, api.report, api.open_table, api.associate])
def test_an_anndata_gets_advice(small, ask):
    with pytest.raises(api.UsageError, match="rank_genes_groups_df"):
        ask(small, AnnData())
