import pytest

from hoisql.stores import open_cache, replacing

SCHEMA = "CREATE TABLE IF NOT EXISTS notes (text TEXT)"


def test_a_damaged_cache_starts_empty(tmp_path):
    path = tmp_path / "cache.db"
    path.write_bytes(b"not a database" * 100)
    with open_cache(path, SCHEMA) as store:
        assert store.execute("SELECT * FROM notes").fetchall() == []


def test_a_cache_that_cannot_be_made_works_and_keeps_nothing(tmp_path):
    (tmp_path / "file").touch()
    for _ in range(2):
        with open_cache(tmp_path / "file/a.db", SCHEMA) as store:
            assert store.execute("INSERT INTO notes VALUES ('a')").lastrowid == 1


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "saved.txt"
    path.write_text("old")

    def write_and_fail():
        with replacing(path) as draft:
            draft.write_text("new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_and_fail()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("saved.txt", "old")]
