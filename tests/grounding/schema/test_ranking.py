import unicodedata

import pytest

import hoisql
from hoisql.grounding.render import count_tokens, render_schema

SCHOOL = """
CREATE TABLE SINHVIEN (MASV TEXT PRIMARY KEY, HOTEN TEXT, NGAYSINH DATE, SDT TEXT, MALOP TEXT);
CREATE TABLE LOP (MALOP TEXT PRIMARY KEY, TENLOP TEXT, MAGV TEXT);
CREATE TABLE GIAOVIEN (MAGV TEXT PRIMARY KEY, TENGV TEXT, LUONG INT);
CREATE TABLE HOCPHAN (MAHP TEXT PRIMARY KEY, TENHP TEXT, SOTINCHI INT);
CREATE TABLE KETQUA (MASV TEXT, MAHP TEXT, DIEM REAL)
"""
CLINIC = """
CREATE TABLE tblPatient (PatientID INT PRIMARY KEY, PatientName TEXT, DOB DATE, HomeAddr TEXT);
CREATE TABLE tblPhysician (PhysicianID INT PRIMARY KEY, Name TEXT, DeptID INT);
CREATE TABLE tblDept (DeptID INT PRIMARY KEY, Name TEXT);
CREATE TABLE tblAppt (ApptID INT PRIMARY KEY, PatientID INT, PhysicianID INT, FeeAmt REAL);
CREATE TABLE tblDrug (DrugID INT PRIMARY KEY, Name TEXT, basePrice REAL, QtyOnHand INT)
"""
CLUTTER = ";".join(
    f"CREATE TABLE log_{table} ({', '.join(f'reading_{n} INT' for n in range(30))})"
    for table in range(60)
)


def links(grounding):
    return {link.mention: f"{link.table}.{link.column or ''}" for link in grounding.links}


def tokens(session, grounding):
    return count_tokens(render_schema(grounding, session.catalog(), session.values))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("lương của nhân viên", {"lương": "nhan_vien.luong", "nhân viên": "nhan_vien."}),
        ("luong cua nhan vien", {"luong": "nhan_vien.luong", "nhan vien": "nhan_vien."}),
        ("LƯƠNG CỦA NHÂN VIÊN", {"LƯƠNG": "nhan_vien.luong", "NHÂN VIÊN": "nhan_vien."}),
        ("salaries of employees", {"salaries": "nhan_vien.luong", "employees": "nhan_vien."}),
        (
            "birthdays of our clients",
            {"birthdays": "khach_hang.ngay_sinh", "clients": "khach_hang."},
        ),
        ("moi tinh co bn khach hang", {"tinh": "khach_hang.tinh", "khach hang": "khach_hang."}),
        ("hay tinh so khach hang", {"khach hang": "khach_hang."}),
        ("số lượng đơn hàng", {"đơn hàng": "don_hang."}),
    ],
)
def test_words_are_linked_in_either_language(sample, question, expected):
    assert links(sample.ground(question)) == expected


def test_links_keep_their_offsets_in_decomposed_text(sample):
    question = unicodedata.normalize("NFD", "🙂 giá bán của sản phẩm")
    grounding = sample.ground(question)
    assert [link.column for link in grounding.links] == ["gia_ban", None]
    said = [grounding.question[link.start : link.end] for link in grounding.links]
    assert [unicodedata.normalize("NFC", words) for words in said] == ["giá bán", "sản phẩm"]


def test_a_schema_that_fits_is_whole_ranked_and_always_the_same_text(sample):
    staff, reviews = map(sample.ground, ["lương nhân viên", "nhận xét 5 sao ở Đà Nẵng"])
    assert (staff.tables[0], staff.columns[0]) == ("nhan_vien", ("nhan_vien", "luong"))
    assert reviews.tables[0] == "danh_gia"
    assert len(staff.columns) == sum(len(table.columns) for table in sample.catalog().tables)
    texts = {render_schema(g, sample.catalog(), sample.values) for g in (staff, reviews)}
    assert len(texts) == 1
    assert "'Nam', 'Nữ'" in texts.pop()


def test_no_secret_and_no_large_column_is_shown(sample):
    text = render_schema(sample.ground("mật khẩu và email"), sample.catalog(), sample.values)
    assert "mat_khau" in text
    assert "not-a-real-password" not in text
    assert "@" not in text


@pytest.mark.parametrize("limit", [1, 2, 5])
def test_max_tables_is_honoured_although_everything_fits(sample, limit):
    grounding = sample.ground("khách hàng mua sản phẩm của nhà cung cấp nào", max_tables=limit)
    assert len(grounding.tables) == limit
    assert {table for table, _ in grounding.columns} == set(grounding.tables)


def test_no_tables_at_all_is_refused(sample):
    with pytest.raises(hoisql.HoiSQLError, match="max_tables"):
        sample.ground("khách hàng", max_tables=0)


def test_a_value_points_to_its_table_and_everything_has_a_reason(sample):
    grounding = sample.ground("bao nhieu don da huy")
    assert grounding.tables[0] == "don_hang"
    assert grounding.column_reasons["don_hang"]["trang_thai"] == "holds “Đã hủy”"
    assert all(grounding.table_reasons[table] for table in grounding.tables)
    assert all(grounding.column_reasons[table][column] for table, column in grounding.columns)


@pytest.mark.parametrize(
    ("question", "fits"),
    [
        ("What is the weather on Mars?", False),
        ("How many rows are there?", True),
        ("ai giỏi nhất", True),
        ("best sellers", True),
    ],
)
def test_only_a_question_about_something_else_does_not_fit(sample, question, fits):
    assert sample.ground(question).fits is fits


def test_a_schema_of_codes_is_never_said_not_to_fit(database):
    session = database("CREATE TABLE zt01 (kunnr TEXT, vbeln TEXT, netwr REAL)")
    assert session.ground("What is the weather on Mars?").fits


@pytest.mark.parametrize("question", ["của và", "tháng trước " * 80], ids=["grammar", "long"])
def test_names_and_questions_without_words(database, question):
    assert database('CREATE TABLE "%" ("#" INT)').ground(question).columns == [("%", "#")]


def test_an_empty_database_fits_nothing(database):
    assert not database("PRAGMA user_version = 1").ground("customers").fits


def test_run_together_vietnamese_names(database):
    session = database(SCHOOL)
    grounding = session.ground("số điện thoại của sinh viên học học phần có trên 3 tín chỉ")
    assert links(grounding)["số điện thoại"] == "SINHVIEN.SDT"
    assert set(grounding.tables[:3]) == {"SINHVIEN", "HOCPHAN", "KETQUA"}
    assert links(session.ground("names of teachers"))["names"] == "GIAOVIEN.TENGV"
    assert links(session.ground("ten hoc phan"))["ten"] == "HOCPHAN.TENHP"


def test_abbreviated_english_names(database):
    session = database(CLINIC)
    found = links(session.ground("ngày sinh của bệnh nhân"))
    assert found == {"ngày sinh": "tblPatient.DOB", "bệnh nhân": "tblPatient."}
    assert links(session.ground("giá của từng thuốc"))["giá"] == "tblDrug.basePrice"
    assert links(session.ground("tên của các bác sĩ"))["tên"] == "tblPhysician.Name"
    assert session.ground("how many pateints").tables[0] == "tblPatient"


def test_bridge_tables_are_added_along_keys_that_nobody_declared(database):
    grounding = database(f"{CLINIC}; {CLUTTER}").ground("patients per department", max_tables=4)
    assert set(grounding.tables) == {"tblPatient", "tblAppt", "tblPhysician", "tblDept"}
    assert grounding.table_reasons["tblAppt"].startswith("joins tbl")
    assert [join.declared for join in grounding.joins] == [False] * 3


@pytest.mark.parametrize("budget", [200, 600])
def test_the_token_budget_is_hard_and_keeps_what_matters(database, budget):
    session = database(f"{CLINIC}; {CLUTTER}", schema_tokens=budget)
    grounding = session.ground("total fee of each physician")
    assert 0.8 * budget < tokens(session, grounding) <= budget
    needed = {("tblAppt", "FeeAmt"), ("tblAppt", "PhysicianID"), ("tblPhysician", "PhysicianID")}
    assert needed <= set(grounding.columns)


def test_revision_sees_more_and_keeps_what_a_broken_query_names(database, endpoint):
    session = database(f"{CLINIC}; {CLUTTER}", schema_tokens=300)
    endpoint.replies = ["SELECT reading_29 FROM log_41"]
    session.revise("SELECT reading_29 FROM log_41 GROUP reading_2 HAVING")
    schema = endpoint.requests[0]["messages"][0]["content"]
    assert "reading_29" in schema.partition("CREATE TABLE log_41")[2].partition(");")[0]


def test_a_saved_example_teaches_which_table_a_term_means(database):
    session = database(f"{CLINIC}; {CLUTTER}")
    assert "log_17" not in session.ground("how many red alerts are open").tables
    session.save_example("count the open red alerts", "SELECT SUM(reading_3) FROM log_17")
    grounding = session.ground("how many red alerts are open")
    assert (grounding.tables[0], grounding.columns[0]) == ("log_17", ("log_17", "reading_3"))


def test_a_new_table_is_found_without_a_manual_step(database):
    session = database(CLINIC)
    session.ground("patients")
    database("CREATE TABLE nurses (name TEXT)")
    assert session.ground("y tá").tables[0] == "nurses"
