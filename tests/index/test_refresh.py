import stat

import pytest

import hoisql
from hoisql import Task
from hoisql.index import reading, writer
from hoisql.index.manifest import ColumnRecord
from support.needs import missing
from support.servers import NotInstalled, PostgresServer
from support.tables import execute, write_tables


def segments(home):
    return sorted(home.rglob("*.segment"))


def left_out(index):
    return {(c.table, c.column): c.omission for c in index.refresh(Task()).left_out}


def test_an_index_is_missing_until_built(path, reopen):
    write_tables(path, {"t": {"c": ["Huế"]}})
    index = reopen()
    assert (index.state, index.is_due(), index.search("hue")) == ("missing", True, [])
    assert index.holds("t", "c", "Vinh") is index.profile("t", "c") is None
    reopen().refresh(Task())
    assert (index.state, index.is_due(), index.holds("t", "c", "Huế")) == ("ready", False, True)


def test_an_empty_database_is_ready(path, reopen):
    execute(path, "CREATE TABLE t (n INTEGER, c TEXT)")
    index = reopen()
    assert index.refresh(Task()).values == 0
    assert (index.state, index.holds("t", "c", "x")) == ("ready", False)


def test_reads_nothing_when_nothing_changed(index_of, reopen):
    index = index_of(t={"c": ["Huế"]})
    assert index.refresh(Task()).columns_read == reopen().refresh(Task()).columns_read == 0
    assert index.refresh(Task(), force=True).columns_read == 1


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_sees_a_row_added_a_moment_ago(path, index_of, journal):
    execute(path, f"PRAGMA journal_mode = {journal}")
    index = index_of(t={"c": ["Huế"]})
    for value in ("Vinh", "Vĩnh"):
        version = index.version
        assert index.holds("t", "c", value) is False
        write_tables(path, {"t": {"c": [value]}})
        assert index.holds("t", "c", value) is None
        assert index.version != version
        with hoisql.connect(path) as session:
            assert session.find_values(value)[0].value == value
        assert index.holds("t", "c", value) is True


def test_forgets_what_was_changed_or_dropped(path, index_of):
    index = index_of(t={"c": ["Huế", "Vinh"], "d": ["Sa Pa"]}, kept={"c": list("abcdefgh")})
    execute(path, "UPDATE t SET c = 'Hội An' WHERE c = 'Huế'; ALTER TABLE t DROP COLUMN d")
    index.refresh(Task())
    assert index.search("hue") == index.search("sa pa") == []
    assert [index.holds("t", "c", v) for v in ("Huế", "Hội An", "Vinh")] == [False, True, True]


def test_writes_only_the_values_that_were_added(path, index_of, home):
    index = index_of(t={"c": [f"name {n}" for n in range(2000)]}, u={"c": ["same"]})
    (first,) = segments(home)
    write_tables(path, {"t": {"c": ["another"]}})
    assert index.refresh(Task()).values == 2002
    (added,) = set(segments(home)) - {first}
    assert added.stat().st_size < first.stat().st_size / 100


def test_many_changes_leave_few_segments(path, index_of, home):
    index = index_of(t={"c": ["value 0"]})
    for number in range(1, 12):
        write_tables(path, {"t": {"c": [f"value {number}"]}})
        index.refresh(Task())
    assert len(segments(home)) <= 2
    assert all(index.holds("t", "c", f"value {number}") for number in range(12))


def test_a_column_may_span_segments(index_of, home, monkeypatch):
    monkeypatch.setattr(writer, "SEGMENT_CHARACTERS", 1000)
    values = [f"item {number}" for number in range(300)]
    index = index_of(t={"c": values, "d": ["last"]})
    assert len(segments(home)) > 2
    assert all(index.search(value)[0].value == value for value in values)
    assert all(index.holds("t", "c", value) for value in values)
    assert index.holds("t", "c", "last") is False


def test_says_what_it_leaves_out_and_why(path, index_of):
    execute(path, "CREATE VIEW v AS SELECT 'x' || name AS c, name FROM t")
    index = index_of(
        t={
            "name": ["Huế"],
            "password": ["hunter2"],
            "born": ["25/12/1990"],
            "story": ["word " * 30],
            "note": ["x" * 201, *"abcdef"],
        }
    )
    assert left_out(index) == {
        ("t", "password"): "sensitive",
        ("t", "born"): "dates",
        ("t", "story"): "prose",
        ("t", "note"): "partial",
        ("v", "name"): "view",
    }
    assert {index.holds(table, column, "other") for table, column in left_out(index)} == {None}


def test_a_column_past_its_budget_is_partial(index_of, monkeypatch):
    monkeypatch.setattr(reading, "COLUMN_VALUES", 50)
    index = index_of(t={"c": [f"rare {number}" for number in range(99)] + ["usual"] * 5})
    assert left_out(index) == {("t", "c"): "partial"}
    assert (index.holds("t", "c", "usual"), index.holds("t", "c", "rare 98")) == (True, None)
    assert not index.profile("t", "c").complete


def test_a_column_that_turns_sensitive_leaves_the_disk(path, index_of, home):
    index = index_of(t={"memo": ["hunter2"], "name": [f"name {n}" for n in range(9)]})
    execute(path, "ALTER TABLE t RENAME COLUMN memo TO password")
    index.refresh(Task())
    assert index.search("hunter2") == []
    assert not any(b"hunter2" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_only_the_owner_can_read_the_index(index_of, home):
    index_of(t={"c": ["Huế"]})
    folder = segments(home)[0].parent
    assert not any(stat.S_IMODE(p.stat().st_mode) & 0o077 for p in (folder, *folder.iterdir()))


def test_a_server_rests_in_proportion_to_what_a_read_cost():
    record = ColumnRecord("t", "c", version="1", read_at=1000, read_seconds=2)
    assert reading.due_at(record, "1", is_server=True) == float("inf")
    assert reading.due_at(record, "2", is_server=True) == 1100
    assert reading.due_at(record, None, is_server=True) == 1600
    assert reading.due_at(record, "2", is_server=False) == 0


def test_indexes_varchar_enums_and_text_keys_on_a_server():
    script = """
        CREATE TYPE mood AS ENUM ('vui', 'buồn');
        CREATE TABLE t (code char(4) PRIMARY KEY, address varchar(40), feeling mood);
        INSERT INTO t VALUES ('KH01', 'Đà Nẵng', 'buồn');
    """
    try:
        with PostgresServer() as server, hoisql.connect(server.create_database("d", script)) as db:
            found = [db.find_values(text)[0].value for text in ("kh01", "da nang", "buon")]
            assert found == ["KH01", "Đà Nẵng", "buồn"]
    except NotInstalled as absent:
        missing(absent)
