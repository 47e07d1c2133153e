"""Whatever happens to a build or to its files, a broken index is never used."""

import subprocess
import sys
import threading

import pytest

from hoisql import Cancelled, HoiSQLError, Task
from hoisql.index.writer import exclusive
from support.tables import write_tables

TABLES = {f"t{number}": {"c": [f"place {number}", "Huế"]} for number in range(4)}

BUILD = """
import os, resource, signal, sys
import hoisql
from hoisql.index import writer

session = hoisql.connect(sys.argv[1])
{}
print(session.index().columns_read)
"""

KILL_IN_THE_THIRD_SEGMENT = """
writer._FIRST_PUBLISH_SECONDS = 0
writer.time = type("Frozen", (), {"monotonic": float})
whole, written = writer.write_segment, []

def write_segment(path, values, task):
    whole(path, values, task)
    written.append(path)
    if len(written) == 3:
        os.truncate(path, 100)
        os.kill(os.getpid(), signal.SIGKILL)

writer.write_segment = write_segment
"""

FILL_THE_DISK = "resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))"


def start_build(path, setup=""):
    command = [sys.executable, "-c", BUILD.format(setup), path]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def index_files(home):
    return sorted(next(home.rglob("manifest")).parent.iterdir())


def test_a_killed_build_keeps_what_it_published_and_goes_on(path, reopen, home):
    write_tables(path, TABLES)
    build = start_build(path, KILL_IN_THE_THIRD_SEGMENT)
    build.communicate()
    assert build.returncode < 0
    index = reopen()
    assert index.state == "partial"
    assert {match.table for match in index.search("hue")} == {"t0", "t1"}
    assert index.holds("t2", "c", "Huế") is None
    assert index.refresh(Task()).columns_read == 2
    assert (index.state, len(index.search("hue"))) == ("ready", 4)
    assert all(file.stat().st_size != 100 for file in index_files(home))


def test_a_full_disk_is_named_and_leaves_the_old_index(path, index_of, home):
    index = index_of(**TABLES)
    before = index_files(home)
    write_tables(path, {"t0": {"c": [f"new {number}" for number in range(3000)]}})
    _, errors = start_build(path, FILL_THE_DISK).communicate()
    assert "HoiSQLError: Cannot use the cache folder" in errors
    assert index_files(home) == before
    assert (len(index.search("hue")), index.holds("t0", "c", "new 1")) == (4, None)
    index.refresh(Task())
    assert index.holds("t0", "c", "new 1")


@pytest.mark.parametrize("name", ["manifest", "*.segment"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"place", b"plate")),
    ],
    ids=["deleted", "emptied", "truncated", "altered"],
)
def test_a_damaged_file_is_ignored_and_rebuilt(index_of, reopen, home, name, damage):
    already_open = index_of(**TABLES)
    damage(next(home.rglob(name)))
    for index in already_open, reopen():
        assert index.state != "ready"
        assert (index.search("place 1"), index.holds("t1", "c", "place 1")) == ([], None)
    already_open.refresh(Task())
    assert already_open.search("place 1")[0].value == "place 1"


def test_two_processes_build_once_between_them(path, reopen):
    write_tables(path, TABLES)
    builds = [start_build(path), start_build(path)]
    assert sorted(build.communicate()[0] for build in builds) == ["0\n", "4\n"]
    assert len(reopen().search("hue")) == 4


def test_waiting_for_another_writer_can_be_cancelled(index_of, home):
    index = index_of(**TABLES)
    task = Task(lambda message, _: "Waiting" in message and task.cancel())
    with exclusive(index_files(home)[0].parent, Task()), pytest.raises(Cancelled):
        index.refresh(task, force=True)


def test_searches_go_on_while_the_index_is_rewritten(path, index_of, reopen):
    index, counts, done = index_of(**TABLES), set(), threading.Event()

    def search():
        while not done.is_set():
            counts.add(len(index.search("hue")))

    reader = threading.Thread(target=search)
    reader.start()
    try:
        for number in range(10):
            write_tables(path, {"t0": {"c": [f"new {number}"]}})
            reopen().refresh(Task())
    finally:
        done.set()
        reader.join()
    assert counts == {4}


def test_a_cache_that_cannot_be_made_is_named(path, reopen, home):
    write_tables(path, TABLES)
    (home / "cache").write_text("a file in the way")
    with pytest.raises(HoiSQLError, match="HOISQL_HOME"):
        reopen().refresh(Task())
