"""`hoisql check`."""

import codecs
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import hoisql
from hoisql.cli import main

WRONG_VALUE = "SELECT id FROM khach_hang WHERE tinh = 'Da Nang'"


@pytest.fixture
def check(shop_file):
    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, ["check", "--db", str(shop_file), *arguments], input=stdin)

    return run


def test_it_names_the_place_and_the_fix(check, workspace):
    (workspace / "a.sql").write_text("SELECT 1;\nSELECT 'é', ho_tn FROM khach_hang;", "utf-8")
    result = check("a.sql")
    assert result.exit_code == 1
    assert result.stdout == (
        "a.sql:2:13: error: There is no column ho_tn in khach_hang. [unknown-column]\n"
        "  fix: Change ho_tn to ho_ten\n"
    )


def test_warnings_fail_only_when_strict(check):
    assert check(stdin=WRONG_VALUE).exit_code == 0
    assert check("--strict", stdin=WRONG_VALUE).exit_code == 1
    assert check("--strict", stdin="SELECT 1").exit_code == 0


def test_the_first_index_is_built_only_for_a_script_that_compares_a_value(check, shop_file):
    def index_state():
        with hoisql.connect(shop_file) as db:
            return db.values.state

    assert check(stdin="SELECT ho_tn FROM khach_hang WHERE id = 1").exit_code == 1
    assert index_state() == "missing"
    assert "Đà Nẵng" in check(stdin=f"SELECT 1; {WRONG_VALUE}").stdout
    assert index_state() == "ready"


def test_json_has_the_fields_of_the_api(check):
    (problem,) = json.loads(check("--json", stdin=WRONG_VALUE).stdout)
    assert WRONG_VALUE[problem["start"] : problem["end"]] == "'Da Nang'"
    assert (problem["path"], problem["line"], problem["severity"]) == ("-", 1, "warning")
    assert problem["fixes"][0]["edits"][0]["text"] == "'Đà Nẵng'"


def test_fixing_keeps_the_mark_line_ends_mode_link_and_writes(check, workspace):
    text = f"-- hỏi\r\nSELECT ho_tn\r\nFROM khach_hang;\n{WRONG_VALUE};\r\nDELETE FROM khach_hnag;"
    file, link = workspace / "real.txt", workspace / "reports" / "a.SQL"
    file.write_bytes(codecs.BOM_UTF8 + text.encode())
    file.chmod(0o750)
    link.parent.mkdir()
    link.symlink_to(file)
    assert check("--fix", "reports").exit_code == 1
    text = text.replace("ho_tn", "ho_ten")
    assert file.read_bytes() == codecs.BOM_UTF8 + text.encode()
    check("--fix", "--guess", "reports")
    assert file.read_bytes() == codecs.BOM_UTF8 + text.replace("Da Nang", "Đà Nẵng").encode()
    assert (file.stat().st_mode & 0o777, link.is_symlink()) == (0o750, True)


def test_fixing_standard_input_prints_only_the_text(check):
    result = check("--fix", stdin=b"SELECT ho_tn, zebra FROM khach_hang\r\n")
    assert result.stdout_bytes == b"SELECT ho_ten, zebra FROM khach_hang\r\n"
    assert "zebra" in result.stderr


def test_a_file_may_name_its_own_database(workspace):
    (workspace / "a.sql").write_text("-- @db sample\nSELECT ho_ten FROM khach_hang")
    assert CliRunner().invoke(main, ["check", "a.sql"]).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--guess", "a.sql"], "--fix"), (["--fix", "a.sql"], "UTF-8"), (["empty"], "no .sql file")],
)
def test_bad_input_is_refused_with_its_cause(check, workspace, arguments, cause):
    content = "SELECT ho_tn FROM khach_hang".encode("utf-16")
    (workspace / "a.sql").write_bytes(content)
    (workspace / "empty").mkdir()
    result = check(*arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert (workspace / "a.sql").read_bytes() == content


def test_it_never_loads_torch(shop_file):
    program = (
        "import sys, hoisql\n"
        f"print(hoisql.connect({str(shop_file)!r}).fix({WRONG_VALUE!r}, True).isascii())\n"
        "print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"False"]
