"""Closed pipes and hang-ups neither lose work nor leave litter."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ppiscope import api
from support import FIXTURES, command, parse_tsv

BUILD = [
    *("build", "--db", "new.db", "--network", FIXTURES / "net_symbols.tsv"),
    *("--annotations", FIXTURES / "mini.gaf", "--ontology", FIXTURES / "mini.obo"),
]
HANG_UP_WHILE_WRITING = """
import os, signal
from ppiscope.cli import main
from ppiscope.data.export import text
lines = text.tsv_lines
def hang_up(*arguments, **options):
    os.kill(os.getpid(), signal.SIGHUP)
    return lines(*arguments, **options)
text.tsv_lines = hang_up
main()
"""


def status_with_no_reader(*words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        return subprocess.run(command(*words), stdout=pipe, stderr=pipe).returncode


def test_a_build_goes_on_when_nobody_reads_its_messages():
    assert status_with_no_reader(*BUILD) == 0
    assert api.open_dataset("new.db").network_size == 3


def test_a_build_goes_on_when_standard_error_is_closed():
    assert subprocess.run(command(*BUILD), preexec_fn=lambda: os.close(2)).returncode == 0
    assert api.open_dataset("new.db").network_size == 3


@pytest.mark.parametrize(("words", "status"), [("NOSUCH1", 1), ("CDC5 --top 0", 2)])
def test_a_failure_keeps_its_status_when_nobody_reads_it(small_path, words, status):
    assert status_with_no_reader("associate", *words.split(), "--db", small_path) == status


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always-full device")
def test_a_result_that_meets_a_full_disk_is_one_plain_error(small_path):
    with Path("/dev/full").open("w") as full:
        words = command("info", "--db", small_path)
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and done.stderr.endswith("No space left on device.\n")


def test_a_file_is_saved_when_nobody_reads_the_picture(small_path):
    words = ("associate", "CDC5", "--draw", "-o", "a.tsv", "--db", small_path)
    assert status_with_no_reader(*words) == 0
    assert "TEM1" in {row["symbol"] for row in parse_tsv(Path("a.tsv").read_text())}


@pytest.mark.parametrize(
    ("inherited", "status", "files"),
    [(signal.SIG_DFL, 129, []), (signal.SIG_IGN, 0, ["a.tsv", "a.tsv.json"])],
    ids=["plain", "nohup"],
)
def test_a_hang_up_leaves_no_partial_file(small_path, inherited, status, files):
    words = [sys.executable, "-c", HANG_UP_WHILE_WRITING, "info", "--db", small_path, "-o", "a.tsv"]
    done = subprocess.run(words, preexec_fn=lambda: signal.signal(signal.SIGHUP, inherited))
    assert sorted(path.name for path in Path().iterdir()) == files
    assert done.returncode == status


def test_ctrl_c_exits_with_130_and_leaves_no_partial_file(small_path):
    program = HANG_UP_WHILE_WRITING.replace("SIGHUP", "SIGINT")
    done = subprocess.run(
        [sys.executable, "-c", program, "info", "--db", small_path, "-o", "a.tsv"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 130 and done.stderr.endswith("\nAborted!\n")
    assert not list(Path().iterdir())


def test_a_process_that_exits_at_once_can_first_discard_what_it_was_writing():
    script = (
        "import os, pathlib\n"
        "from ppiscope.data.files import atomic\n"
        "with atomic.replacing(pathlib.Path('a.tsv')) as partial:\n"
        "    partial.write_text('half')\n"
        "    atomic.discard_partials()\n"
        "    os._exit(3)\n"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 3
    assert not list(Path().iterdir())
