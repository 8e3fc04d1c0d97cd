"""Time the installed program's first start, and a lab's build on top of the starter."""

import subprocess
import sys
import tempfile
from pathlib import Path

from bench_queries import sample
from measuring import ROOT, installed, ppiscope, process
from ppiscope import api


def measure(bench):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT]
        subprocess.run(build, check=True, capture_output=True)
        [wheel] = folder.glob("*.whl")
        yield "The wheel", f"{wheel.stat().st_size / 1e6:.1f} MB", ""
        sources = {"wheel": wheel, "git": f"git+file://{ROOT}"}
        environments = {name: installed(source, folder / name) for name, source in sources.items()}

        def start(name):
            return process(ppiscope("associate", "TP53"), **environments[name]).seconds

        for name, what in (("wheel", "the wheel"), ("git", "a git URL")):
            yield f"First `associate TP53`, installed from {what}", f"{start(name):.1f} s", ""

        names = [protein.symbol for protein in sample(api.open_dataset("starter"), 40)]
        lab = folder / "lab.tsv"
        lab.write_text("".join(f"{a}\t{b}\n" for a, b in zip(names[::2], names[1::2], strict=True)))
        words = ppiscope(
            "build", "--db", folder / "lab.db", "--network", "starter", "--network", lab
        )
        yield "Build a lab's 20 edges on top of the starter", str(process(words)), ""
