import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hoisql.sample import sample_path

SCRIPT = Path(__file__).parents[1] / "scripts" / "make_sample.py"


@pytest.fixture
def db(shop_file):
    with closing(sqlite3.connect(shop_file)) as connection:
        yield connection


def test_the_shipped_file_is_what_the_script_makes(db, tmp_path):
    subprocess.run([sys.executable, SCRIPT, tmp_path / "made.sqlite"], check=True)
    with closing(sqlite3.connect(tmp_path / "made.sqlite")) as made:
        assert list(made.iterdump()) == list(db.iterdump())


def test_it_is_small_enough_to_ship():
    assert sample_path().stat().st_size < 600_000


@pytest.mark.parametrize(
    "contradictions",
    [
        "PRAGMA foreign_key_check",
        """SELECT id FROM don_hang WHERE tong_tien IS NOT
           (SELECT SUM(so_luong * don_gia) FROM chi_tiet_don_hang WHERE don_hang_id = id)""",
        """SELECT d.id FROM don_hang d
           JOIN khach_hang k ON k.id = d.khach_hang_id JOIN nhan_vien n ON n.id = d.nhan_vien_id
           WHERE d.ngay_dat < MAX(k.ngay_dang_ky, n.ngay_vao_lam)""",
    ],
)
def test_its_rows_agree_with_each_other(db, contradictions):
    assert db.execute(contradictions).fetchall() == []


@pytest.mark.parametrize(
    "query",
    [
        "SELECT id FROM khach_hang WHERE tinh = 'Đà Nẵng'",
        "SELECT id FROM khach_hang WHERE id NOT IN (SELECT khach_hang_id FROM don_hang)",
        "SELECT id FROM san_pham WHERE id NOT IN (SELECT san_pham_id FROM chi_tiet_don_hang)",
        "SELECT id FROM san_pham WHERE ton_kho = 0",
        "SELECT id FROM don_hang WHERE ngay_dat < '2023-04-01'",
        "SELECT id FROM don_hang WHERE ngay_dat >= '2026-12-01'",
    ],
)
def test_likely_first_questions_have_answers(db, query):
    assert db.execute(query).fetchall()
