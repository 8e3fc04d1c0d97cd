"""The command that a result records."""

import shlex

from ppiscope import api
from ppiscope.data.export.text import tsv_lines
from support import GENES, write


def test_every_result_s_command_repeats_it(small, cli, tmp_path):
    flow = api.MFinder(measure="gic", exclude_evidence=("IEA",), threshold=7.5)
    background = write(tmp_path / "all hits.txt", "\n".join(GENES))
    results = [
        api.associate(small, ["CDC5", "ARG5,6"], flow, top=3),
        api.sweep(api.associate(small, "IMP2'")),
        api.explain(small, "CDC5", "SEC8", flow),
        api.similarities(small, [("CDC5", "TEM1")], flow),
        api.cluster(small, api.Oiip(admit="weight", min_size=2), "SEC3"),
        api.cluster(small, api.Ipca()),
        api.enrich(
            small,
            ["SEC3", "SEC5"],
            flow,
            background=list(GENES),
            max_q=0.9,
            fold=False,
            background_file=str(background),
        ),
        api.predict(small, "ORPHAN1", flow),
        api.triage(small, ["TWIN", "TEM1", "-x"], choices={"TWIN": "CDC5"}),
        api.protein_page(small, "CDC5", flow),
        api.term_page(small, api.find_term(small, "GO:0000011"), flow),
    ]
    for result in results:
        printed = cli(*shlex.split(result.command)[1:], db=None).stdout
        assert printed == "".join(tsv_lines(result.table())) and printed.count("\n") > 1, (
            result.command
        )
