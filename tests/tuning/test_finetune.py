import json
import re

import pytest
from click.testing import CliRunner

import hoisql
from hoisql.cli import main
from hoisql.models.base import Message

TINY = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTION = "email của khách hàng ở Huế"
SQL = "SELECT email AS thu FROM khach_hang WHERE tinh = 'Huế'"
EXACT = ["--wrong-tables", 0, "--wrong-columns", 0]


@pytest.fixture
def finetune(shop):
    shop.save_example(QUESTION, SQL)
    command = ["finetune", "--db", "shop.sqlite", "--out", "tuned"]
    return lambda *more: CliRunner().invoke(
        main, [*command, *map(str, more)], catch_exceptions=False
    )


def conversations(workspace):
    lines = (workspace / "tuned/train.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["messages"] for line in lines]


def columns_by_table(schema):
    tables = re.findall(r"CREATE TABLE (\w+) \((.*?)\n\);", schema, re.DOTALL)
    return {name: re.findall(r"^  (\w+)", body, re.MULTILINE) for name, body in tables}


def test_without_noise_the_schema_is_what_the_query_needs(finetune, workspace):
    finetune(*EXACT)
    [[system, user, reply]] = conversations(workspace)
    assert columns_by_table(system["content"]) == {"khach_hang": ["tinh", "email"]}
    assert reply == {"role": "assistant", "content": f"```sql\n{SQL};\n```"}
    assert SQL not in user["content"]


def test_noise_adds_wrong_tables_and_columns(finetune, workspace):
    finetune("--wrong-tables", 2, "--wrong-columns", 1)
    schema = columns_by_table(conversations(workspace)[0][0]["content"])
    assert len(schema) == 3
    assert list(map(len, schema.values())) == [4, 2, 2]  # Each has a key that joins them.
    assert {"tinh", "email"} < set(schema["khach_hang"])


def test_with_all_the_noise_it_is_the_prompt_of_generation(finetune, shop, workspace):
    finetune("--wrong-tables", 20, "--wrong-columns", 100)
    with shop.examples.without(QUESTION):
        assert conversations(workspace)[0][:2] == list(map(vars, shop.prompt(QUESTION)))


def test_a_query_that_is_invalid_or_writes_is_left_out(finetune, workspace):
    queries = [SQL, "SELECT nobody FROM khach_hang", "DELETE FROM danh_gia"]
    cases = [{"question": f"case {at}", "sql": sql} for at, sql in enumerate(queries)]
    (workspace / "cases.json").write_text(json.dumps(cases))
    report = json.loads(finetune("cases.json", "--json").stdout)
    assert (report["examples"], len(report["skipped"])) == (1, 2)


def test_a_folder_is_never_overwritten(finetune, workspace):
    finetune(*EXACT)
    before = conversations(workspace)
    assert "exists" in finetune().stderr
    assert conversations(workspace) == before


def test_a_failure_leaves_nothing_behind(finetune, workspace):
    (workspace / "empty").mkdir()
    before = set(workspace.iterdir())
    assert finetune("--train", "--model", workspace / "empty").exit_code == 2
    assert set(workspace.iterdir()) == before


def test_an_endpoint_cannot_be_trained(finetune, endpoint):
    assert "only an embedded model" in finetune("--train").stderr


def test_the_embedded_model_loads_what_it_learnt(finetune, workspace):
    options = [*EXACT, "--few-shot-examples", 1, "--train", "--epochs", 20, "--model", TINY]
    report = json.loads(finetune(*options, "--json").stdout)
    assert report["loss"][1] < report["loss"][0] / 2
    config = json.loads((workspace / "tuned/adapter_config.json").read_text())
    assert config["base_model_name_or_path"] == TINY

    overrides = {"model": {"name": report["adapter"]}, "examples": {"count": 1}}
    with hoisql.connect("shop.sqlite", overrides=overrides) as tuned:
        prompt = [Message(**m) for m in conversations(workspace)[0][:2]]
        assert tuned.model.complete(prompt, hoisql.Task(), sql=True).text.strip() == f"{SQL};"
