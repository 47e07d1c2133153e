import json
import socket
import subprocess
import sys

import pytest

from support.endpoint import Raw

QUESTION = "có bao nhiêu khách hàng ở Đà Nẵng"
SQL = "SELECT COUNT(*) AS n FROM khach_hang WHERE tinh = 'Đà Nẵng'"


def test_ask_prints_only_the_sql_on_stdout(hoisql, endpoint):
    endpoint.replies = [SQL]
    result = hoisql("ask", "--db", "sample", QUESTION)
    assert (result.exit_code, result.stdout) == (0, f"{SQL};\n")
    assert "It ran and gave 1 row." in result.stderr
    assert hoisql("ask", "--db", "sample", "--run", QUESTION).stdout.split()[-1] == "55"


def test_ask_as_json_has_the_fields_of_the_api(hoisql, endpoint):
    endpoint.replies = [SQL]
    answer = json.loads(
        hoisql("ask", "--db", "sample", "--json", "--few-shot-examples", 2, QUESTION).stdout
    )
    assert answer["sql"] == answer["attempts"][0]["sql"] == SQL
    assert answer["grounding"]["values"][0]["value"] == "Đà Nẵng"
    assert len(answer["grounding"]["examples"]) == 2


def test_ask_exits_with_1_for_a_query_that_does_not_run(hoisql, endpoint):
    endpoint.replies = ["SELECT zzz FROM qqq"]
    assert hoisql("ask", "--db", "sample", QUESTION).exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "reply", "cause"),
    [
        ([QUESTION], SQL, "hoisql connect"),
        (["--db", "notes.db", QUESTION], SQL, "notes.db"),
        (["--db", "missing.db", QUESTION], SQL, "missing.db"),
        (["--db", "sample", " "], SQL, "empty"),
        (["--db", "sample", "--vir2-beam-size", 21, QUESTION], SQL, "beam_size"),
        (["--db", "sample", QUESTION], Raw(401), "hoisql key set"),
        (["--db", "sample", QUESTION], Raw(429), "rate limit"),
        (["--db", "sample", QUESTION], "Good morning!", "no SQL"),
    ],
)
def test_bad_input_gives_one_message(hoisql, endpoint, workspace, arguments, reply, cause):
    (workspace / "notes.db").write_text("Not a database at all. " * 20)
    endpoint.replies = [reply]
    result = hoisql("ask", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr.splitlines()[-1]


def test_no_network_for_the_first_download(workspace, monkeypatch):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{reserved.getsockname()[1]}")
        monkeypatch.setenv("HF_HOME", str(workspace / "hub"))
        command = [sys.executable, "-m", "hoisql", "ask", "--db", "sample", QUESTION]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert "connection to huggingface.co" in done.stderr


def test_explain_calls_no_model(hoisql, endpoint):
    text = hoisql(
        "explain", "--db", "sample", "--example-selection-strategy", "vir2", QUESTION
    ).stdout
    for expected in "khach_hang.tinh = 'Đà Nẵng'", "Tables", "similarity", "POS match", "diversity":
        assert expected in text
    assert "CREATE TABLE" in hoisql("explain", "--db", "sample", "--prompt", QUESTION).stdout
    assert endpoint.requests == []


def test_run_shows_values_exactly_and_as_text(hoisql):
    sql = "SELECT 9007199254740993123 AS a, '007' AS a, NULL AS b, char(27) || '[2J' AS c"
    shown = hoisql("run", "--db", "sample", "-", input=f"\ufeff{sql}").stdout
    assert shown.splitlines()[-1].split() == ["9007199254740993123", "007", "NULL", r"\x1b[2J"]
    result = json.loads(hoisql("run", "--db", "sample", "--json", sql).stdout)
    assert result["rows"] == [[9007199254740993123, "007", None, "\x1b[2J"]]


def test_output_is_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "hoisql", "run", "--db", "sample", "SELECT 'Đà Nẵng'"]
    assert "Đà Nẵng".encode() in subprocess.run(command, capture_output=True).stdout


def test_run_refuses_to_write(hoisql, shop_file):
    assert hoisql("run", "--db", shop_file, "DELETE FROM danh_gia").exit_code == 2


def test_a_model_is_saved_only_once_it_has_answered(hoisql, endpoint, monkeypatch):
    monkeypatch.delenv("HOISQL_MODEL")
    monkeypatch.delenv("HOISQL_MODEL_URL")
    endpoint.replies = [Raw(404), "OK"]
    assert hoisql("model", "typo", "--url", endpoint.url).exit_code == 2
    assert "SmolLM2" in hoisql("model").stdout
    assert hoisql("model", "coder", "--url", endpoint.url).exit_code == 0
    assert hoisql("model").stdout == f"coder ({endpoint.url})\n"


def test_without_a_keyring_the_variable_is_named_and_works(hoisql, endpoint, monkeypatch):
    assert "HOISQL_API_KEY" in hoisql("key", "set", input="secret\n").stderr
    monkeypatch.setenv("HOISQL_API_KEY", "secret")
    assert hoisql("doctor", "--db", "sample").exit_code == 0
    assert endpoint.headers[0]["Authorization"] == "Bearer secret"


def test_doctor_reports_each_fault(hoisql, endpoint):
    endpoint.replies = [Raw(401)]
    result = hoisql("doctor", "--json")
    assert result.exit_code == 1
    assert [f["name"] for f in json.loads(result.stdout) if not f["ok"]] == ["Database", "Model"]


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from hoisql.cli import main; main(['--help'], standalone_mode=False);"
        "print({'numpy', 'sqlglot', 'sqlalchemy', 'rich', 'torch'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")
