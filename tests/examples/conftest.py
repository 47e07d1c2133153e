import json

import pytest

from hoisql import ExamplePool
from hoisql.config.settings import Settings

SCHOOL = [
    ("Có bao nhiêu học sinh trong lớp 10A?", "SELECT COUNT(*) FROM hs WHERE lop = '10A'"),
    ("Có bao nhiêu giáo viên?", "SELECT COUNT(*) FROM gv"),
    ("Liệt kê tên các học sinh lớp 10B.", "SELECT ten FROM hs WHERE lop = '10B'"),
    ("Học sinh nào có điểm cao nhất?", "SELECT ten FROM hs ORDER BY diem DESC LIMIT 1"),
    ("Điểm trung bình của mỗi lớp là bao nhiêu?", "SELECT lop, AVG(diem) FROM hs GROUP BY lop"),
    ("Những lớp nào có hơn 40 học sinh?", "SELECT lop FROM hs GROUP BY lop HAVING COUNT(*) > 40"),
    (
        "Giáo viên nào chưa từng nghỉ phép?",
        "SELECT ten FROM gv WHERE id NOT IN (SELECT gv FROM np)",
    ),
    ("Sắp xếp giáo viên theo tuổi giảm dần.", "SELECT ten FROM gv ORDER BY tuoi DESC"),
    ("Tổng học phí đã thu là bao nhiêu?", "SELECT SUM(so_tien) FROM hoc_phi"),
]


@pytest.fixture
def pool_of(workspace):
    """Makes a pool from (question, sql) pairs, by way of a file."""

    def make(pairs, settings=None):
        path = workspace / "pool.jsonl"
        lines = (json.dumps({"question": question, "sql": sql}) + "\n" for question, sql in pairs)
        path.write_text("".join(lines), encoding="utf-8")
        return ExamplePool.from_file(path, settings)

    return make


@pytest.fixture
def pairs():
    return SCHOOL


@pytest.fixture
def school(pool_of):
    return pool_of(SCHOOL)


@pytest.fixture
def team(workspace):
    return ExamplePool.for_workspace(workspace, Settings())
