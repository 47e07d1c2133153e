import json

from click.testing import CliRunner

from hoisql.cli import main


def run(*arguments):
    result = CliRunner().invoke(main, [*arguments, "--db", "sample"])
    assert result.exit_code == 0, result.output
    return result


def test_index_shows_what_it_left_out_and_why():
    assert "nhan_vien.mat_khau" in (output := run("index").stdout)
    assert "credential" in output
    assert json.loads(run("index", "--json").stdout)["columns_read"] == 0
    assert json.loads(run("index", "--json", "--force").stdout)["columns_read"] > 0


def test_values_shows_the_stored_spelling():
    assert "khach_hang.tinh" in run("values", "da", "nang").stdout
    (match,) = json.loads(run("values", "tphcm", "--json", "--limit", "1").stdout)
    assert match["value"] == "TP. Hồ Chí Minh"


def test_values_says_when_there_is_none():
    result = run("values", "not-a-real-password-01")
    assert (result.stdout, "No stored value" in result.stderr) == ("", True)
