import json
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from hoisql import HoiSQLError
from hoisql.examples.example import Example
from hoisql.examples.saved import (
    read_saved,
    remove_examples,
    save_example,
    save_examples,
    saved_file,
)

# Written by release 0.1. Every later release must read it: never edit it, add another.
FIRST_FORMAT = Path(__file__).with_name("saved-0.1.jsonl")


@pytest.fixture
def file(workspace):
    return Path(shutil.copyfile(FIRST_FORMAT, saved_file(workspace)))


def save(workspace, question, sql="SELECT 2", database="shop"):
    return save_example(workspace, question, sql, database, "sqlite")[1:]


def test_the_first_releases_file_is_read(workspace, file):
    examples, faults = read_saved(workspace)
    assert not faults
    assert [(e.line, e.question, e.database, e.dialect, e.origin) for e in examples] == [
        (1, "Doanh thu theo tháng", "shop", "sqlite", "saved"),
        (2, "Khách ở Huế", "shop", "sqlite", "saved"),
        (4, "How many depots?", "stock", "postgres", "imported"),
        (5, "only the two required fields", "", "", "saved"),
    ]
    assert examples[0].sql.endswith("\nFROM don_hang\nGROUP BY 1;")


def test_the_first_releases_lines_are_what_is_written(workspace):
    first = FIRST_FORMAT.read_text(encoding="utf-8").splitlines(keepends=True)[0]
    save(workspace, "Doanh thu theo tháng", json.loads(first)["sql"])
    assert saved_file(workspace).read_text(encoding="utf-8") == first


def test_saving_again_updates_the_line_and_keeps_unknown_fields(workspace, file):
    assert save(workspace, unicodedata.normalize("NFD", "khách  ở huế?")) == (2, True)
    record = json.loads(file.read_bytes().splitlines()[1])
    assert (record["sql"], record["reviewed_by"], record["tags"]) == ("SELECT 2", "Lan", ["crm"])
    assert save(workspace, "Khách ở Huế", database="other") == (1, False)
    assert save(workspace, "Khach o Hue")[1] is False


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_broken_lines_are_named_and_kept_byte_for_byte(workspace, file, ending):
    broken = [
        b"<<<<<<< HEAD",
        b'{"question": "caf\xe9"}',
        b"[1]",
        b'{"question": "x"}',
        b"[" * 9999,
    ]
    before = ending.join([*file.read_bytes().splitlines(), *broken])
    file.write_bytes(before)
    assert [fault.line for fault in read_saved(workspace)[1]] == [6, 7, 8, 9, 10]

    save(workspace, "zebra", database="zoo")
    remove_examples(workspace, [Example("Zebra", "", database="zoo")])

    assert file.read_bytes() == before + ending


def test_text_that_could_break_a_line_survives(workspace):
    sql = "SELECT 'a\u2028b\r\nc\\', \"Hue\u0302\u0301\"\n-- \x85\x0c end"
    save(workspace, "hai\ndòng", sql)
    [example], _ = read_saved(workspace)
    assert (example.question, example.sql) == ("hai dòng", sql)


def test_an_import_does_not_replace_what_the_team_saved(workspace, file):
    changes = save_examples(
        workspace,
        [
            Example("Khách ở Huế", "SELECT 3", "imported", "shop"),
            Example("How many depots?", "SELECT 4", "imported", "stock"),
        ],
    )
    assert (changes.added, changes.updated, changes.lines) == (0, 1, (2, 4))
    assert [e.sql[:8] for e in read_saved(workspace)[0][1:3]] == ["SELECT *", "SELECT 4"]


def test_a_question_that_a_merge_doubled_counts_once_and_is_removed_whole(workspace, file):
    file.write_bytes(file.read_bytes() * 2)
    save(workspace, "Khách ở Huế")
    examples, _ = read_saved(workspace)
    assert [e.sql for e in examples if e.question == "Khách ở Huế"] == ["SELECT 2"]
    remove_examples(workspace, examples)
    assert not file.read_bytes().strip()


def test_two_branches_that_each_save_an_example_merge(tmp_path):
    for branch, extra in ("base", []), ("ours", ["b"]), ("theirs", ["y"]):
        (tmp_path / branch).mkdir()
        for question in ["a", "m", "z", *extra]:
            save(tmp_path / branch, question)
    files = [saved_file(tmp_path / branch) for branch in ("ours", "base", "theirs")]
    subprocess.run(["git", "merge-file", *files], check=True)
    assert [e.question for e in read_saved(tmp_path / "ours")[0]] == list("abmyz")


def test_processes_that_save_at_once_lose_nothing(workspace):
    script = """
import sys, pathlib
from hoisql.examples.saved import save_example
for n in range(10):
    save_example(pathlib.Path(), f"{n} of {sys.argv[1]}", "SELECT 1", "shop", "sqlite")
"""
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(read_saved(workspace)[0]) == 30
    assert list(workspace.iterdir()) == [saved_file(workspace)]


def test_a_failed_write_leaves_the_file_as_it_was(workspace, file, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(HoiSQLError, match="No space left"):
        save(workspace, "new")
    assert file.read_bytes() == FIRST_FORMAT.read_bytes()


def test_a_lock_that_cannot_be_made_is_named_rather_than_the_file(workspace, home):
    (home / "data").write_text("a file in the way")
    with pytest.raises(HoiSQLError, match=r"Cannot write .*locks"):
        save(workspace, "new")


def test_a_file_in_another_encoding_is_not_written_to(workspace, file):
    file.write_text(file.read_text(encoding="utf-8"), encoding="utf-16")
    with pytest.raises(HoiSQLError, match="not UTF-8"):
        save(workspace, "new")


def test_a_link_to_some_other_file_is_not_written_through(workspace, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    saved_file(workspace).symlink_to(tmp_path / "notes.txt")
    with pytest.raises(HoiSQLError, match="is a link"):
        save(workspace, "new")
    assert (tmp_path / "notes.txt").read_text() == "mine"
