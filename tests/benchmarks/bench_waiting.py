"""Time the app's answer to a key while it is busy, beside the same key when it is idle."""

import time
from statistics import median

import numpy as np

from bench_app import CLEAR_LINE, DOWN, ESCAPE, opened, until
from measuring import ms

NAMES = 5000
MOMENTS = (0, 0.15, 0.3, 0.45, 0.6)  # seconds after the progress first shows
HELP = "Every view"


def help_delay(app):
    """Open and close the help, and return the seconds that it took to appear."""
    delay = until(app, HELP, "?")
    app.send("q")
    return delay


def pause(app, seconds):
    """Wait, and keep reading the app's output so that it never blocks."""
    deadline = time.perf_counter() + seconds
    left = seconds
    while left > 0:
        app.read(left)
        left = deadline - time.perf_counter()


def interrupt(app, keys, moment):
    """Start some work, and return the seconds to paint the help and then to cancel."""
    until(app, "cancel", keys)
    pause(app, moment)
    delay = help_delay(app)
    pause(app, 0.2)
    return delay, until(app, "Cancelled", ESCAPE)


def rows(what, delays, idle):
    helps, cancels = zip(*delays, strict=True)
    yield f"`?` while {what}", f"{ms(median(helps))} (most {ms(max(helps))})", f"idle: {ms(idle)}"
    yield "Cancel that", f"{ms(median(cancels))} (most {ms(max(cancels))})", ""


def measure(bench):
    human = bench.dataset("human")
    hubs = np.argsort(-human.network.degree)[:NAMES]
    listed = bench.folder / "hubs.txt"
    listed.write_text("".join(f"{human.protein(hub).symbol}\n" for hub in hubs.tolist()))
    with opened("--db", human.path, "TP53") as app:
        idle_delays = []
        for _ in range(9):
            idle_delays.append(help_delay(app))
            app.drain(0.3)
    idle = median(idle_delays)
    sorting = []
    for moment in MOMENTS:
        with opened("--db", human.path, "TP53") as app:
            sorting.append(interrupt(app, f"o{listed}\r", moment))
    yield from rows(f"{NAMES:,} names are sorted", sorting, idle)

    saving = []
    target = bench.folder / "hubs.graphml"
    target.unlink(missing_ok=True)
    with opened("--db", human.path, "--from", listed) as app:
        app.wait_for("names match")
        for moment in MOMENTS:
            app.drain(5)  # until the last toast has gone
            saving.append(interrupt(app, f"e{DOWN}{DOWN}{CLEAR_LINE}{target}\r", moment))
        app.drain(2)
    assert not target.exists()
    yield from rows(f"{len(human.network.edges_among(hubs)):,} edges are saved", saving, idle)
