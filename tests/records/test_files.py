"""A failure to read or write is a GinError that names its cause, and is still an OSError."""

import copy
import os
import pickle
import re
import subprocess
import warnings
from pathlib import Path

import pytest
from IPython.lib.pretty import pretty

import gin_widget as gin
import gin_widget.records.record
from gin_widget import cli
from tests.browser.lab import script
from tests.samples import on_offer, short_record

pytestmark = pytest.mark.usefixtures("in_tmp")


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: gin.load("."), IsADirectoryError, "folder"),
        (lambda: gin.Study("missing.gin"), FileNotFoundError, "missing.gin: There is no file"),
        (lambda: gin.load("x" * 300), OSError, "too long"),
        (lambda: short_record().save("."), IsADirectoryError, "folder"),
        (lambda: short_record().save("nowhere/a.gin"), FileNotFoundError, "no such folder"),
        (lambda: gin.review(short_record()).to_html("."), IsADirectoryError, "folder"),
    ],
)
def test_a_failure_is_both_kinds_of_error(call, kind, cause):
    with pytest.raises(gin.GinError, match=cause) as raised:
        call()
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert isinstance(error, kind)
        assert (error.errno > 0, str(error)) == (True, str(raised.value))


@pytest.mark.parametrize("name", [None, 3, "", "a\0b"])
def test_what_is_no_file_name_is_refused(name):
    for call in (gin.load, short_record().save):
        with pytest.raises(gin.GinError, match="Give a file's name"):
            call(name)


def test_a_tilde_that_is_nobodys_home_is_part_of_the_name():
    short_record().save("~$game.gin")
    assert gin.load("~$game.gin") == short_record()
    Path("~$game.gin").write_bytes(b"\x05Owner".ljust(54) + "\x05Owner".encode("utf-16-le"))
    with pytest.raises(gin.GinError, match=r"not a \.gin file|not text"):
        gin.load("~$game.gin")


def test_a_read_only_file_and_a_pipe_are_left_alone():
    Path("final.gin").write_text("the only copy")
    Path("final.gin").chmod(0o444)
    os.mkfifo("pipe")
    with pytest.raises(PermissionError, match="read-only"):
        short_record().save("final.gin")
    with pytest.raises(gin.GinError, match="a device or a pipe"):
        short_record().save("pipe")
    assert (Path("final.gin").read_text(), Path("pipe").is_fifo()) == ("the only copy", True)


@pytest.mark.parametrize(
    "options",
    [
        ["--html", "./game.gin"],
        ["--html", "link"],
        ["--html", "other.gin"],
        ["--html", "x", "--annotate", "x"],
    ],
)
def test_a_page_is_never_written_over_a_record(options, capsys):
    for name in ("game.gin", "other.gin"):
        short_record().save(name)
    Path("link").symlink_to("game.gin")
    assert cli.main(["review", "game.gin", *options]) == 1
    assert "would be written over" in capsys.readouterr().err
    assert gin.load("game.gin") == gin.load("other.gin") == short_record()


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["♠ club", "lab"])
def test_the_command_takes_any_folder_on_any_console(folder):
    command = [script("gin-widget"), folder, "--", "--version"]
    subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert Path(folder, "start.ipynb").exists()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_review_or_a_node_belongs_to_the_copy_of_its_record(copied):
    review = gin.review(gin.Record(on_offer().play("pass")))
    node = copied(review).annotate().mainline[0]
    assert (node.mark, len(node.variations), review.record.mainline[0].mark) == ("??", 1, None)
    record, node = copied((review.record, review.record.mainline[0]))
    assert node is record.mainline[0]


def test_the_command_keeps_a_file_that_it_replaces(capsys):
    short_record().save("game.gin")
    Path("notes.gin").write_text("My own words.")
    assert cli.main(["review", "game.gin", "--annotate", "notes.gin"]) == 0
    kept = capsys.readouterr().out.rpartition("is kept as ")[2].strip().removesuffix(".")
    assert Path(kept).read_text() == "My own words."
    with pytest.raises(FileNotFoundError, match=r"but there is game\.gin"):
        gin.load("game")


def test_a_folder_or_a_pattern_is_loaded_whole():
    Path("club [1]").mkdir()
    for name in ("b.gin", "a.GIN"):
        record = short_record()
        record.tags["Event"] = name
        record.save(f"club [1]/{name}")
    Path("club [1]/~$b.gin").write_text("A lock.")
    assert [one.tags["Event"] for one in gin.load_all("club [1]")] == ["a.GIN", "b.gin"]
    assert [one.tags["Event"] for one in gin.load_all("*/b*.gin")] == ["b.gin"]
    with pytest.raises(FileNotFoundError, match="no file matches"):
        gin.load_all("clbu")


def test_a_cell_that_ends_in_saving_a_page_shows_the_files_name_and_not_its_source():
    record = gin.Record(gin.deal(seed=7))
    for thing in (record, gin.review(record), gin.Quiz(["7h 8h 9h"])):
        page = thing.to_html("page.html")
        assert re.fullmatch(r"Saved the page as .*page\.html", pretty(page))
        assert page == Path("page.html").read_bytes().decode()


def test_an_unrelated_warning_is_not_passed_off_as_one_about_the_file(monkeypatch):
    text, read = gin.Record(gin.deal(seed=1)).dumps(), gin_widget.records.record.read_content

    def read_while_collecting(*given):
        warnings.warn("unclosed socket", ResourceWarning, stacklevel=1)
        return read(*given)

    monkeypatch.setattr(gin_widget.records.record, "read_content", read_while_collecting)
    with pytest.warns(ResourceWarning) as caught:
        gin.loads(text)
    assert [one.category for one in caught] == [ResourceWarning]
