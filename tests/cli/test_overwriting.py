"""What `-o FILE --force` and `Result.save` may replace, and who may read the partial copy."""

import json
import os
import shutil
import stat
from pathlib import Path

import pytest

from ppiscope import api
from ppiscope.data.export.table import Table
from ppiscope.present.presenter import Listing
from ppiscope.present.request import Request
from support import run, write

PAIRS = "SEC3\tSEC5\nCDC5\tESP1\n"
HITS = "SEC3\nSEC5\nSEC6\n"


@pytest.mark.parametrize("link", [None, os.symlink, os.link], ids=["itself", "soft", "hard"])
@pytest.mark.parametrize(
    ("words", "content"),
    [
        ("triage --from in.tsv", HITS),
        ("enrich SEC3 SEC5 --background in.tsv", HITS),
        ("similarity --pairs in.tsv", PAIRS),
        ("evaluate interactions in.tsv", PAIRS),
        ("evaluate interactions true.txt --aliases in.tsv", "SEC3\tOURS1\n"),
    ],
    ids=["list", "background", "pairs", "argument", "aliases"],
)
def test_an_input_is_never_replaced_and_is_refused_before_any_work(cli, words, content, link):
    write(Path("true.txt"), PAIRS)
    source, output = write(Path("in.tsv"), content), "in.tsv"
    if link:
        link(source, output := "out.tsv")
    result = cli(*words.split(), "-o", output, "--force")
    assert source.read_text() == Path(output).read_text() == content
    assert result.exit_code == 1 and "input files" in result.stderr
    assert "Dataset:" not in result.stderr


def test_redirected_input_is_never_replaced(small_path):
    with write(Path("in.tsv"), HITS).open() as source:
        result = run("triage", "-", "--db", small_path, "-o", "in.tsv", "--force", stdin=source)
    assert (result.returncode, Path("in.tsv").read_text()) == (1, HITS)


def test_the_api_never_replaces_a_list_that_it_read(small):
    source = write(Path("in.tsv"), HITS)
    api.read_list(small, source)
    with pytest.raises(api.PpiscopeError, match="input files"):
        api.info(small).save(source, force=True)
    assert source.read_text() == HITS


@pytest.mark.parametrize("link", ["out.tsv", "out.tsv.json"])
def test_a_dataset_is_never_replaced_through_a_link(cli, small_path, link):
    dataset = Path(shutil.copy(small_path, "lab.db"))
    Path(link).symlink_to(dataset)
    result = cli("info", "-o", "out.tsv", "--force", db=dataset)
    assert dataset.read_bytes() == small_path.read_bytes()
    assert result.exit_code == 1 and f"{link}: it is a dataset" in result.stderr


@pytest.mark.parametrize("pipe", ["out.tsv", "out.tsv.json"])
def test_a_named_pipe_is_never_replaced(small, pipe):
    os.mkfifo(pipe)
    with pytest.raises(api.PpiscopeError, match=f"{pipe}: it is a pipe"):
        api.info(small).save("out.tsv", force=True)
    assert [(path.name, path.is_fifo()) for path in Path().iterdir()] == [(pipe, True)]


@pytest.mark.parametrize("content", ['{"samples": 12}', "", '{\n "ppiscope": "cut', None])
def test_only_a_sidecar_is_replaced_by_a_sidecar(cli, small, content):
    other = Path("out.tsv.json")
    if content is None:
        api.associate(small, "SEC3").save(other)
    else:
        write(other, content)
    before, result = other.read_bytes(), cli("info", "-o", "out.tsv", "--force")
    assert other.read_bytes() == before and not Path("out.tsv").exists()
    assert result.exit_code == 1 and "out.tsv.json" in result.stderr


def test_an_earlier_output_is_replaced_and_the_file_in_the_way_is_named(cli):
    assert cli("info", "-o", "z.tsv").exit_code == 0
    assert "z.tsv already exists" in cli("info", "-o", "z.tsv").stderr
    assert cli("search", "cdc", "-o", "z.tsv", "--force").exit_code == 0
    assert "search" in json.loads(Path("z.tsv.json").read_text())["command"]
    Path("z.tsv").unlink()
    refusal = cli("info", "-o", "z.tsv").stderr
    assert "z.tsv.json already exists" in refusal and "Dataset:" not in refusal


def test_the_partial_copy_of_a_private_file_is_private(small):
    modes = []

    def rows():
        modes.extend(stat.S_IMODE(path.stat().st_mode) for path in Path().glob(".*partial"))
        yield ["secret"]

    api.info(small).save("out.tsv")
    Path("out.tsv").chmod(0o600)
    Path("out.tsv.json").chmod(0o640)
    Listing(small, Table.of_rows({"hit": str}, rows()), Request("info", (), {})).save(
        "out.tsv", force=True
    )
    assert modes == [0o600, 0o600]
    assert {p.name: stat.S_IMODE(p.stat().st_mode) for p in Path().iterdir()} == {
        "out.tsv": 0o600,
        "out.tsv.json": 0o640,
    }


@pytest.mark.parametrize(
    "name", ["~no-such-user/a.tsv", "x" * 300 + ".tsv", "loop.tsv"], ids=["user", "long", "loop"]
)
def test_an_impossible_path_is_a_plain_error(small, name):
    Path("loop.tsv").symlink_to("loop.tsv")
    with pytest.raises(api.PpiscopeError, match="Cannot write"):
        api.info(small).save(name, force=True)


def test_a_deleted_input_s_inode_is_no_input(small, tmp_path):
    for attempt in range(20):
        listed = tmp_path / f"hits{attempt}.txt"
        listed.write_text("CDC5\n")
        api.read_list(small, listed)
        listed.unlink()
        (tmp_path / f"out{attempt}.json").write_text("{}")
        saved = api.associate(small, "CDC5").save(f"out{attempt}.json", force=True)
        assert "TEM1" in saved.read_text()
