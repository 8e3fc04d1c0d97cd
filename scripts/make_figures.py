"""Remake screenshots/figures/ from the starter and the real tables: make_figures.py DATA"""

import sys
from pathlib import Path

from PIL import Image

from ppiscope import api

FOLDER = Path(__file__).parent.parent / "screenshots" / "figures"
WIDEST = 2000  # pixels


def save(result: api.Result, name: str) -> None:
    """Save a figure as a small PNG with a palette, since it is kept in the repository."""
    path = result.save(FOLDER / f"{name}.png", force=True)
    picture = Image.open(path).convert("RGB")
    picture.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
    picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    picture.save(path, optimize=True)


def main(data: str) -> None:
    FOLDER.mkdir(exist_ok=True)
    starter = api.open_dataset("starter")
    tables = Path(data) / "tables"
    baits = api.open_table(starter, tables / "saint-tip49.txt.gz")
    screen = api.open_table(starter, tables / "mageck-mouse.gene_summary.txt.gz")
    markers = api.open_table(starter, Path(data) / "results" / "seurat_allmarkers.csv.gz")
    save(api.associate(starter, "TP53", top=30), "associates")
    save(api.associate(starter, "TP53"), "associates-as-groups")
    save(api.triage(starter, baits["ACTR5"]), "pull-down")
    save(api.triage(starter, baits), "baits")
    save(api.compare_themes(markers), "clusters")
    save(api.triage(starter, screen), "screen")
    save(api.volcano(api.triage(starter, screen)), "screen-volcano")
    save(api.enrich(starter, screen), "screen-themes")
    save(api.connect(starter, ["WNT3A", "TCF7L2"]), "paths")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1])
