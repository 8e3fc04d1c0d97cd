"""Time functions and processes, and keep the datasets that the benchmarks share."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ppiscope import api
from real_datasets import RECIPES

ROOT = Path(__file__).parents[2]


@dataclass
class Bench:
    """The folder of real data, and the folder where datasets are built when first asked for."""

    data: Path
    folder: Path

    def dataset(self, name):
        path = self.folder / f"{name}.db"
        return api.open_dataset(path) if path.exists() else RECIPES[name].build(self.data, path)


def ppiscope(*words):
    """Return the command line that runs ppiscope with these arguments."""
    return [sys.executable, "-m", "ppiscope", *map(str, words)]


def installed(source, folder):
    """Install `source`, and return the environment that runs it with a cache of its own."""
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps"]
    subprocess.run([*install, "--target", folder, source], check=True, capture_output=True)
    return {"PYTHONPATH": str(folder), "PPISCOPE_CACHE": str(folder / "cache")}


def seconds(work, repeats=1):
    """Return the median time of calling `work`."""
    return median(each_in_seconds(lambda _: work(), range(repeats)))


def each_in_seconds(work, arguments):
    """Return the time of calling `work` on each argument."""
    times = []
    for argument in arguments:
        start = time.perf_counter()
        work(argument)
        times.append(time.perf_counter() - start)
    return times


# A child's peak memory starts at its parent's, so a small process stands between.
_WRAPPER = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3)
print(done.stdout.decode()[-200:])
sys.exit(done.returncode)
"""


class Usage(NamedTuple):
    """The time and the peak memory of a process, and the end of its output."""

    seconds: float
    megabytes: float
    output: str = ""

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def process(words, **environment):
    """Run a command, which must succeed, and return its usage."""
    wrapped = [sys.executable, "-c", _WRAPPER, *map(str, words)]
    done = subprocess.run(wrapped, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    figures, _, output = done.stdout.partition("\n")
    elapsed, megabytes = map(float, figures.split())
    return Usage(elapsed, megabytes, output)


def median_usage(runs):
    """Return the median time and the median memory of several runs."""
    return Usage(median(run.seconds for run in runs), median(run.megabytes for run in runs))


def middle_of_three(words):
    """Run a command three times, and return the usage of the run with the median time."""
    _, middle, _ = sorted(process(words) for _ in range(3))
    return middle


def ms(duration):
    """Write a number of seconds in milliseconds, or in seconds if it rounds to 1 or more."""
    if duration < 0.9995:
        return f"{1000 * duration:.3g} ms"
    return f"{duration:.2f} s"
