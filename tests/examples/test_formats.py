import json
from pathlib import Path

import pytest

from hoisql import HoiSQLError
from hoisql.examples.formats import read_examples

QUESTION, SQL = "Khách ở Huế, theo tên", "SELECT ten, 'a;b'\nFROM khach"
CELLS = f'"{QUESTION}"', f'"{SQL}"', "shop"


def read(name, content):
    path = Path(name)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_examples(path)


def table(separator, header=("question", "sql", "database")):
    return f"{separator.join(header)}\n{separator.join(CELLS)}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "spider.json",
            json.dumps([{"db_id": "shop", "question": QUESTION, "query": SQL, "sql": {}}]),
        ),
        ("bird.json", json.dumps([{"db_id": "shop", "question": QUESTION, "SQL": SQL}], indent=2)),
        ("a.jsonl", "\ufeff\n" + json.dumps({"question": QUESTION, "sql": SQL, "db": "shop"})),
        ("plain.csv", table(",")),
        ("EXCEL.CSV", "\ufeff" + table(";").replace("\n", "\r\n")),
        ("titled.csv", "Ví dụ, quý 1\n\n" + table("\t", ("Câu hỏi", " SQL ", "DB_ID")) + "\t\t\n"),
        (
            "a.sql",
            f"\ufeff-- @db shop\n-- a note\nSELECT 0;\n\n-- ? Khách ở Huế,\n-- theo tên\n{SQL}",
        ),
        ("windows.sql", f"-- @db shop\n-- ? {QUESTION}\n{SQL}\n".replace("\n", "\r\n")),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_every_format_gives_the_same_example(workspace, name, content):
    examples, faults = read(name, content)
    assert [(e.question, e.sql, e.database) for e in examples] == [(QUESTION, SQL, "shop")]
    assert not faults


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("Có bao_nhiêu học_sinh ?", "Có bao nhiêu học sinh ?"),
        ("Liệt kê cột ho_ten", "Liệt kê cột ho_ten"),
    ],
)
def test_only_a_segmented_set_loses_its_underscores(workspace, stored, expected):
    record = {"db_id": "a", "question": stored, "query": "select count ( * ) from học_sinh"}
    [example], _ = read("train.json", json.dumps([record]))
    assert (example.question, example.sql, example.dialect) == (expected, record["query"], "sqlite")


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.csv", 'question,sql\nq,"SELECT\n1"\nr,SELECT a, b\n', "line 4: The row has more cells"),
        ("a.csv", "question,sql\n,SELECT 2\nq,SELECT 1\n", "line 2: The example has no question"),
        ("a.sql", "\n-- ? unanswered\n\n-- ? q\nSELECT 1;", "line 2: The example has no sql"),
        ("a.json", '[{"question": "q", "sql": "SELECT 1"}, 7]', "entry 2: An example is an object"),
        ("a.jsonl", '{"question": "q", "sql": "SELECT 1"}\n{"question": "\\ud800"}', "line 2"),
    ],
)
def test_a_bad_record_is_named_and_the_rest_are_read(workspace, name, content, fault):
    [example], [broken] = read(name, content)
    assert example.question == "q"
    assert fault in broken.message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "a,b\n1,2\n", "no header row"),
        ("a.csv", table(",").encode("utf-16"), "not UTF-8"),
        ("a.csv", "question,sql\ncafé,SELECT 1".encode("cp1258"), "not UTF-8"),
        ("a.csv", 'question,sql\nq,"SELECT 1\nr,SELECT 2\n', "line 2: not valid CSV"),
        ("a.json", '[{"question": ', "not valid JSON"),
        ("a.json", "[" * 5000, "not valid JSON"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_is_refused_with_the_cause(workspace, name, content, cause):
    with pytest.raises(HoiSQLError, match=cause):
        read(name, content)
