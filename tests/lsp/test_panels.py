"""The requests behind the results panel and the schema tree."""

import asyncio
import json

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcRequestCancelled

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n{}) SELECT {} FROM n"


async def test_cells_are_exact_text(editor):
    buffer = editor.open("SELECT 0;\n-- ? x‸\nSELECT 9007199254740993 AS a, NULL AS a, 'Huế';")
    grid = await editor.request("hoisql/run", buffer.place)
    assert grid["rows"] == [["9007199254740993", None, "Huế"]]
    assert grid["columns"][0] == {"name": "a", "kind": "number"}
    assert [column["kind"] for column in grid["columns"][1:]] == ["other", "text"]
    assert (grid["connection"], grid["truncated"], grid["chart"]) == ("shop", False, None)


async def test_a_chart_is_suggested(editor):
    buffer = editor.open("SELECT tinh, COUNT(*) FROM khach_hang GROUP BY tinh;  ‸")
    grid = await editor.request("hoisql/run", buffer.place)
    assert grid["chart"] == {"kind": "bar", "x": 0, "y": [1]}


async def test_a_selection_is_run_as_it_is(editor):
    buffer = editor.open("SELECT * FROM (SELECT 7) WHERE 0;")
    selected = lsp.Range(lsp.Position(0, 15), lsp.Position(0, 23))
    grid = await editor.request("hoisql/run", buffer.place | {"range": selected})
    assert grid["rows"] == [["7"]]


@pytest.mark.parametrize("text", ["DELETE FROM khach_hang", "SELECT 1;\n\n‸\n\nSELECT 2;", ""])
async def test_what_is_not_run(editor, text):
    with pytest.raises(JsonRpcException) as refusal:
        await editor.request("hoisql/run", editor.open(text).place)
    assert refusal.value.code == lsp.LSPErrorCodes.RequestFailed
    assert refusal.value.data["key"] != "editor.unexpected"
    assert not editor.messages()


async def test_export_goes_past_the_row_cap(editor, tmp_path):
    buffer = editor.open(COUNTING.format(" WHERE i <= 100000", "i"))
    grid = await editor.request("hoisql/run", buffer.place)
    assert (len(grid["rows"]), grid["truncated"]) == (100_000, True)

    path = tmp_path / "all.json"
    params = {"sql": grid["sql"], "connection": grid["connection"], "path": str(path)}
    assert await editor.request("hoisql/export", params) == {"rows": 100_001}
    assert len(json.loads(path.read_text())) == 100_001


async def test_the_editor_is_served_during_an_endless_query_which_can_be_cancelled(editor):
    editor.client.progress_reports["mine"] = steps = []
    params = editor.open(COUNTING.format("", "MAX(i)")).place | {"workDoneToken": "mine"}
    reply = asyncio.ensure_future(editor.request("hoisql/run", params, "endless"))

    assert await editor.open("SELECT nope FROM khach_hang").diagnostics()
    editor.cancel("endless")

    with pytest.raises(JsonRpcRequestCancelled):
        await reply
    assert (steps[0].kind, steps[-1].kind) == ("begin", "end")


async def test_the_schema_tree(editor):
    tree = await editor.request("hoisql/schema")
    orders = next(table for table in tree["tables"] if table["name"] == "don_hang")
    columns = {column["name"]: column for column in orders["columns"]}
    assert (tree["connection"], tree["dialect"], orders["isView"]) == ("shop", "sqlite", False)
    assert columns["id"]["primaryKey"]
    assert columns["khach_hang_id"]["references"] == "khach_hang.id"


@pytest.mark.parametrize(
    "params", [None, [1], {"uri": 1}, {"uri": "a", "position": {"line": -1, "character": 0}}]
)
async def test_malformed_params_are_refused(editor, params):
    with pytest.raises(JsonRpcInvalidParams):
        await editor.request("hoisql/run", params)
    assert await editor.request("hoisql/schema")


async def test_doctor(editor, model):
    findings = await editor.request("hoisql/doctor", {})
    assert all(finding["ok"] for finding in findings)
    assert any("shop" in finding["detail"] for finding in findings)
