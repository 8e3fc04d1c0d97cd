"""How a table was read, for the command and the record that an export keeps."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ppiscope.analysis.experiments.table_source import TableSource
from ppiscope.data.tables.comparisons.contrasts import Contrast


def reading_options(sources: Sequence[TableSource]) -> dict[str, Any]:
    paths = tuple(dict.fromkeys(source.path for source in sources if source.frame))
    options = {"from": paths, **asdict(sources[0].reading)}
    del options["choices"]  # only `triage` takes them
    return {
        name: (list(value) or None) if isinstance(value, tuple) else value
        for name, value in options.items()
    }


def reading_facts(source: TableSource, rows: Contrast) -> dict[str, Any]:
    return {
        "file": source.file_name,
        "sha256": source.sha256,
        "tool": rows.tool,
        "names": rows.name_label,
        "value": rows.value_label or None,
        "cut": rows.cutoff or None,
        "hits": rows.hit_count,
    }
