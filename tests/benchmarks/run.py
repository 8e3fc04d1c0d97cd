"""Measure speed and memory, beside peers: run.py DATA [SECTION...]. Prints Markdown tables."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
SECTIONS = (
    "requests",
    "tables",
    "commands",
    "starter",
    "builds",
    "queries",
    "clustering",
    "scoring",
    "relating",
    "app",
    "waiting",
)


def main(data, *sections):
    sys.path += [str(ROOT / "scripts"), str(ROOT / "tests")]
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    from measuring import Bench  # only now that the path and NumPy's threads are set

    with tempfile.TemporaryDirectory() as scratch:
        for name in ("PPISCOPE_HOME", "PPISCOPE_CACHE", "XDG_STATE_HOME"):
            os.environ[name] = f"{scratch}/{name.lower()}"
        bench = Bench(Path(data).absolute(), Path(os.environ.get("BENCH_DATASETS", scratch)))
        for section in sections or SECTIONS:
            print(f"\n## {section.capitalize()}\n\n| What | ppiscope | Beside it |\n|---|---|---|")
            for row in import_module(f"bench_{section}").measure(bench):
                print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
