import json

import pytest
from click.testing import CliRunner

from hoisql.cli import main
from hoisql.examples.saved import saved_file

CUSTOMERS = "SELECT COUNT(*) FROM khach_hang"


@pytest.fixture
def run(shop_file):
    def examples(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(main, ["examples", *arguments], stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return examples


def listed(run, *options):
    examples = json.loads(run("list", "--json", *options).stdout)
    return [(e["question"], e["database"], e["origin"]) for e in examples]


def test_add_list_and_remove(run):
    assert "No examples" in run("list").stderr
    assert "Saved" in run("add", "Số khách", CUSTOMERS, "--db", "sample").stdout
    assert "Updated" in run("add", "số khách?", "-", "--db", "sample", stdin=CUSTOMERS).stdout
    assert CUSTOMERS in run("list").stdout
    assert "Say what" in run("remove", status=2).stderr
    assert "No saved example" in run("remove", "Số đơn", status=2).stderr
    run("remove", "SỐ KHÁCH")
    assert listed(run) == []


@pytest.mark.parametrize("sql", ["SELECT nope FROM khach_hang", "DELETE FROM khach_hang"])
def test_only_a_valid_query_is_added(run, workspace, sql):
    run("add", "Số khách", sql, "--db", "shop.sqlite", status=2)
    assert not saved_file(workspace).exists()


def test_a_question_on_two_databases_is_removed_from_the_one_named(run):
    for db in ("sample", "shop.sqlite"):
        run("add", "Số khách", CUSTOMERS, "--db", db)
    assert "several databases" in run("remove", "Số khách", status=2).stderr
    run("remove", "Số khách", "--db", "shop.sqlite")
    assert listed(run) == listed(run, "--db", "sample") == [("Số khách", "sample", "saved")]


def test_import_checks_the_databases_own_examples_and_can_be_undone(run, workspace):
    run("add", "Của đội", CUSTOMERS, "--db", "sample")
    (workspace / "team.csv").write_text(
        f"question,sql,database\na,{CUSTOMERS},\nb,SELECT nope,\nc,SELECT no,hr\nd,DROP TABLE t,hr"
    )

    result = run("import", "team.csv", "--db", "sample")

    assert "Added 2, updated 0, already there 0, skipped 2" in result.stdout
    assert "team.csv:3 (b): The database rejects" in result.stderr
    assert "team.csv:5 (d): The SQL is not one query" in result.stderr
    assert listed(run)[:2] == [("c", "hr", "imported"), ("a", "sample", "imported")]
    again = json.loads(run("import", "team.csv", "--db", "sample", "--json").stdout)
    assert again == {"added": 0, "updated": 0, "unchanged": 2, "skipped": 2}
    run("remove", "--imported")
    assert listed(run) == [("Của đội", "sample", "saved")]


def test_a_file_without_examples_is_an_error(run, workspace):
    (workspace / "plain.sql").write_text("SELECT 1;")
    assert "-- ?" in run("import", "plain.sql", status=2).stderr
    assert "Cannot read" in run("import", "absent.csv", status=2).stderr


def test_list_names_a_broken_line(run, workspace):
    saved_file(workspace).write_text('{"question": "a", "sql": "SELECT 1"}\n=======\n')
    assert "hoisql-examples.jsonl, line 2" in run("list").stderr
