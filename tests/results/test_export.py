import csv
import json
import re
import zipfile

import pytest

from hoisql import Cancelled, HoiSQLError, Task, connect
from hoisql.results import formats

AWKWARD = (
    "SELECT 'Đà Nẵng' AS name, 9007199254740993123 AS id, -1.5 AS id, "
    "'=1+1' AS \"=title\", NULL AS nothing_, '007' AS code"
)


def count_to(last):
    numbers = f"SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {last}"
    return f"WITH RECURSIVE n(i) AS ({numbers}) SELECT i FROM n"


def test_csv_opens_in_excel_and_runs_no_formula(shop, workspace):
    assert shop.export(AWKWARD, "out.csv") == 1
    text = (workspace / "out.csv").read_text(encoding="utf-8")
    assert text.startswith("\ufeff")
    assert list(csv.reader(text[1:].splitlines())) == [
        ["name", "id", "id", "'=title", "nothing_", "code"],
        ["Đà Nẵng", "9007199254740993123", "-1.5", "'=1+1", "", "007"],
    ]


def test_json_keeps_both_columns_of_one_name(shop, workspace):
    shop.export(AWKWARD, "out.JSON")
    (row,) = json.loads((workspace / "out.JSON").read_text(encoding="utf-8"))
    assert list(row.values()) == ["Đà Nẵng", 9007199254740993123, -1.5, "=1+1", None, "007"]


def test_xlsx_keeps_long_numbers_and_formulas_as_text(shop):
    shop.export(AWKWARD, "out.xlsx")
    with zipfile.ZipFile("out.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert re.findall("<t>(.*?)</t>", sheet)[-4:] == [
        "Đà Nẵng",
        "9007199254740993123",
        "=1+1",
        "007",
    ]
    assert "<v>-1.5</v>" in sheet
    assert "<f>" not in sheet


def test_goes_past_the_row_cap(shop_file):
    with connect(shop_file, overrides={"limits": {"max_rows": 10}}) as session:
        assert session.run(count_to(5000)).truncated
        assert session.export(count_to(5000), "out.csv") == 5000


def test_too_many_rows_for_a_sheet_are_refused_and_the_old_file_stays(shop, workspace, monkeypatch):
    monkeypatch.setattr(formats, "_SHEET_ROWS", 100)
    assert shop.export(count_to(99), "out.xlsx") == 99
    before = (workspace / "out.xlsx").read_bytes()
    with pytest.raises(HoiSQLError, match="does not fit a worksheet"):
        shop.export(count_to(100), "out.xlsx")
    assert (workspace / "out.xlsx").read_bytes() == before


def test_a_cancelled_export_leaves_nothing(shop, workspace):
    task = Task(lambda *_: task.cancel())
    with pytest.raises(Cancelled):
        shop.export(count_to(10**9), "out.csv", task=task)
    assert [file.name for file in workspace.iterdir()] == ["shop.sqlite"]


@pytest.mark.parametrize(
    ("path", "cause"), [("shop.sqlite", "format"), ("no/out.csv", "Cannot write")]
)
def test_a_bad_path(shop, path, cause):
    with pytest.raises(HoiSQLError, match=cause):
        shop.export("SELECT 1", path)
