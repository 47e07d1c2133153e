import asyncio

import pytest
from pygls.exceptions import JsonRpcException

from support.editor import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

BROKEN = "SELECT zzz_qqq FROM khach_hang"
MENDED = "SELECT ho_ten FROM khach_hang"


async def test_revising_an_error_changes_only_its_statement(editor, model):
    model.replies = [MENDED]
    buffer = editor.open(f"SELECT 1;\r\n-- ? tên khách hàng\r\n{BROKEN}; -- note\r\n")
    await buffer.move_to("zzz").take("Revise with")
    assert buffer.text == f"SELECT 1;\r\n-- ? tên khách hàng\r\n{MENDED}; -- note\r\n"
    assert "tên khách hàng" in model.prompt(0)
    assert "zzz_qqq" in model.prompt(0)
    assert len(editor.messages()) == 1


async def test_a_revision_that_fails_leaves_the_text(editor, model):
    model.replies = ["SELECT zzz_qqq(www) FROM khach_hang"]
    assert await editor.open(BROKEN).take("Revise with") is None
    assert [kind for kind, _ in editor.messages()] == ["Error"]
    assert not editor.edits


@pytest.mark.parametrize("typed", [" WHERE id = 1", "\nLIMIT 5"])
async def test_a_statement_edited_meanwhile_is_not_overwritten(editor, model, typed):
    model.replies = [MENDED]
    model.gate.clear()
    buffer = editor.open(BROKEN)
    reply = asyncio.ensure_future(buffer.take("Revise with"))
    await until(model.asked.is_set)
    buffer.splice(len(BROKEN), len(BROKEN), typed)
    model.gate.set()
    assert await reply is None
    assert buffer.text == BROKEN + typed


async def test_refine(editor, model):
    model.replies = [f"{MENDED} LIMIT 3"]
    buffer = editor.open(f"{MENDED};")
    await editor.command("hoisql.server.refine", buffer.place | {"instruction": "chỉ 3 người"})
    assert buffer.text == f"{MENDED} LIMIT 3;"
    assert "chỉ 3 người" in model.prompt(0)


async def test_a_banner_above_the_statement_is_no_obstacle(editor, model):
    model.replies = [MENDED]
    buffer = editor.open(f"-- ==========\n‸{BROKEN};")
    await editor.command("hoisql.server.revise", buffer.place)
    assert buffer.text == f"-- ==========\n{MENDED};"


async def test_refine_needs_an_instruction(editor, model):
    await editor.command("hoisql.server.refine", editor.open(MENDED).place | {"instruction": " "})
    assert [kind for kind, _ in editor.messages()] == ["Error"]
    assert not model.requests


async def test_a_preview_is_applied_only_when_asked_and_only_once(editor, model):
    model.replies = [MENDED]
    buffer = editor.open(f"SELECT 1;\n‸{BROKEN};")
    preview = await editor.request("hoisql/preview", buffer.place)
    assert (preview["before"], preview["after"]) == (buffer.text, f"SELECT 1;\n{MENDED};")
    assert not editor.edits

    buffer.splice(0, 0, "-- typed since\n")
    await editor.command("hoisql.server.applyPreview", {"id": preview["id"]})
    assert buffer.text == f"-- typed since\nSELECT 1;\n{MENDED};"
    assert await editor.command("hoisql.server.applyPreview", {"id": preview["id"]}) is None


async def test_a_failed_run_leaves_a_diagnostic_that_can_be_revised(editor, model):
    model.replies = [MENDED]
    buffer = editor.open("SELECT json(ho_ten) FROM khach_hang;")
    assert await buffer.diagnostics() == []  # Opening a file runs nothing.

    with pytest.raises(JsonRpcException, match="malformed JSON"):
        await editor.request("hoisql/run", buffer.place)
    buffer.splice(0, 0, "\n")
    [found] = await buffer.diagnostics(bool)
    assert "malformed JSON" in found.message
    assert found.range.start.line == 1

    await buffer.move_to("json").take("Revise with")
    assert buffer.text == f"\n{MENDED};"
    assert await buffer.diagnostics() == []


async def test_an_empty_result_can_be_revised(editor):
    buffer = editor.open(f"{MENDED} WHERE id < 0;")
    assert "Revise with the model" not in [action.title for action in await buffer.actions()]
    await editor.request("hoisql/run", buffer.place)
    assert [found.code for found in await buffer.diagnostics(bool)] == ["no-rows"]
    assert "Revise with the model" in [action.title for action in await buffer.actions()]
