import asyncio

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcRequestCancelled

from support.editor import BARE, start_editor, until
from support.endpoint import Raw

pytestmark = pytest.mark.asyncio(loop_scope="session")

GENERATE = "hoisql.server.generate"
QUESTION = "-- ? có bao nhiêu khách hàng ở Đà Nẵng"
ANSWER = "SELECT COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng';"
SECOND = "SELECT COUNT(id) FROM khach_hang WHERE tinh = 'Đà Nẵng';"


async def while_the_model_thinks(buffer, model, request_id=None):
    model.gate.clear()
    reply = asyncio.ensure_future(buffer.editor.command(GENERATE, buffer.place, request_id))
    await until(lambda: model.asked.is_set() or reply.done())
    return reply


async def generation_progress(editor):
    """Its token and steps. Other work may be ending, or have begun in an earlier test."""

    def is_generation(steps):
        return steps and steps[0].kind == "begin" and steps[0].title == "Generating SQL"

    shown = editor.client.progress_reports.items()
    return await until(lambda: next((item for item in shown if is_generation(item[1])), None))


async def test_the_first_action_writes_the_answer_as_one_edit(editor, model):
    buffer = editor.open(f"{QUESTION}‸\n")
    first, *_ = await buffer.actions()
    assert not model.requests

    outcome = await editor.take(first)

    assert buffer.text == f"{QUESTION}\n{ANSWER}\n"
    assert len(editor.edits) == 1
    assert editor.messages() == [("Info", outcome["summary"])]
    assert await buffer.diagnostics() == []


async def test_it_reports_progress(editor, model):
    reply = await while_the_model_thinks(editor.open(QUESTION), model)
    _, steps = await generation_progress(editor)
    await until(lambda: len(steps) > 1)
    model.gate.set()
    await reply
    assert steps[0].cancellable
    assert steps[1].message
    assert steps[-1].kind == "end"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"‸{QUESTION}", f"{QUESTION}\n{ANSWER}"),
        (f"‸  {QUESTION}\n", f"  {QUESTION}\n{ANSWER}\n"),
        ("-- khách hàng\n-- ở Đà‸ Nẵng\n", f"-- khách hàng\n-- ở Đà Nẵng\n{ANSWER}\n"),
        (f"{QUESTION}‸\nSELECT 1;\n", f"{QUESTION}\n{ANSWER}\n\nSELECT 1;\n"),
        (f"\ufeff{QUESTION} 😀‸\r\n\r\n", f"\ufeff{QUESTION} 😀\r\n{ANSWER}\r\n\r\n"),
        (f"SELECT 1 {QUESTION}‸\n+ 2;\n", f"SELECT 1 {QUESTION}\n+ 2;\n\n{ANSWER}\n"),
    ],
    ids=["last line", "indented", "plain comment", "user's SQL", "BOM and CRLF", "mid-statement"],
)
async def test_where_the_answer_goes_and_stays(editor, model, before, after):
    buffer = editor.open(before)
    await buffer.take("Generate")
    assert buffer.text == after

    model.replies = [f"```sql\n-- A note\n{SECOND[:-1]} -- and another\n```"]
    await buffer.take("Generate")
    assert buffer.text == after.replace(ANSWER, SECOND)


async def test_an_edited_answer_is_the_users_own(editor, model):
    buffer = editor.open(f"{QUESTION}\n")
    await buffer.take("Generate")
    buffer.replace("COUNT(*)", "COUNT(*) AS n")
    mine = ANSWER.replace("COUNT(*)", "COUNT(*) AS n")

    await buffer.take("Generate")

    assert buffer.text == f"{QUESTION}\n{ANSWER}\n\n{mine}\n"


async def test_rewording_the_question_replaces_its_unedited_answer(editor, model):
    buffer = editor.open(f"{QUESTION}\n")
    await buffer.take("Generate")
    buffer.replace("có bao nhiêu", "đếm")
    model.replies = [SECOND]
    await buffer.take("Generate")
    assert buffer.text == f"-- ? đếm khách hàng ở Đà Nẵng\n{SECOND}\n"


async def test_the_same_sql_typed_under_another_question_is_the_users_own(editor, model):
    buffer = editor.open(f"{QUESTION}\n\n-- ? số khách tại Đà Nẵng\n{ANSWER}\n")
    await buffer.take("Generate")
    model.replies = [SECOND]
    await buffer.move_to("số khách").take("Generate")
    assert buffer.text.endswith(f"tại Đà Nẵng\n{SECOND}\n\n{ANSWER}\n")


@pytest.mark.parametrize(
    ("typing", "expected"),
    [
        (lambda b: b.splice(0, 0, "-- 😀\n\n"), f"-- 😀\n\nSELECT 1;\n{QUESTION}\n{ANSWER}\n"),
        (
            lambda b: b.replace("Nẵng", "Nẵng?\n-- nhé"),
            f"SELECT 1;\n{QUESTION}?\n-- nhé\n{ANSWER}\n",
        ),
        (
            lambda b: b.replace("có bao nhiêu", "số"),
            f"SELECT 1;\n-- ? số khách hàng ở Đà Nẵng\n{ANSWER}\n",
        ),
        (lambda b: b.rewrite(f"{QUESTION}\n\nSELECT 1;\n"), f"{QUESTION}\n{ANSWER}\n\nSELECT 1;\n"),
        (
            lambda b: b.splice(0, 0, f"{QUESTION}\n"),
            f"{QUESTION}\nSELECT 1;\n{QUESTION}\n{ANSWER}\n",
        ),
    ],
    ids=["above", "at its end", "inside", "moved", "a twin above"],
)
async def test_the_answer_finds_its_question_after_typing(editor, model, typing, expected):
    buffer = editor.open(f"SELECT 1;\n{QUESTION}‸\n")
    reply = await while_the_model_thinks(buffer, model)
    typing(buffer)
    model.gate.set()
    await reply
    assert buffer.text == expected


async def test_a_keystroke_that_overtakes_the_edit(editor, model):
    buffer = editor.open(f"{QUESTION}\n")
    editor.before_edit = lambda: buffer.splice(0, 0, "\n")
    await buffer.take("Generate")
    assert buffer.text == f"\n{QUESTION}\n{ANSWER}\n"


async def test_an_answer_edited_while_the_model_thinks_is_kept(editor, model):
    buffer = editor.open(f"{QUESTION}\n")
    await buffer.take("Generate")
    model.asked.clear()
    reply = await while_the_model_thinks(buffer, model)
    buffer.replace("COUNT(*)", "ho_ten")
    model.gate.set()
    await reply
    assert ANSWER in buffer.text
    assert "SELECT ho_ten FROM" in buffer.text


async def test_a_lens_from_before_an_edit_still_means_its_own_text(editor, model):
    buffer = editor.open(f"{QUESTION}\n\nSELECT 7;")
    generate, run, _ = await buffer.lenses()
    buffer.splice(0, 0, "-- ? số sản phẩm\n\nSELECT 8;\n")

    assert (await editor.request("hoisql/run", *run.command.arguments))["rows"] == [["7"]]
    await editor.take(generate)
    assert buffer.text.endswith(f"SELECT 8;\n{QUESTION}\n{ANSWER}\n\nSELECT 7;")


async def test_a_lens_on_an_edited_copy_does_not_go_to_the_original(editor):
    buffer = editor.open("SELECT 7;\nSELECT 7;")
    run, *_ = await buffer.lenses()
    buffer.replace("7", "8")
    assert (await editor.request("hoisql/run", *run.command.arguments))["rows"] == [["8"]]


async def test_two_questions_at_once(editor, model):
    buffer = editor.open(f"{QUESTION}\n\n{QUESTION} nhỉ\n")
    await asyncio.gather(*map(editor.take, await buffer.lenses()))
    assert buffer.text == f"{QUESTION}\n{ANSWER}\n\n{QUESTION} nhỉ\n{ANSWER}\n"


async def test_a_deleted_question_gets_no_answer(editor, model):
    buffer = editor.open(f"{QUESTION}\n-- ? số sản phẩm\n")
    reply = await while_the_model_thinks(buffer, model)
    buffer.replace(f"{QUESTION}\n", "")
    model.gate.set()
    assert await reply is None
    assert buffer.text == "-- ? số sản phẩm\n"
    [(_, message)] = editor.messages()
    assert "removed" in message


@pytest.mark.parametrize("how", ["request", "progress"])
async def test_cancelling_leaves_the_document_alone(editor, model, how):
    buffer = editor.open(f"{QUESTION}\n")
    reply = await while_the_model_thinks(buffer, model, request_id=f"cancel by {how}")
    if how == "request":
        editor.cancel(f"cancel by {how}")
    else:
        token, _ = await generation_progress(editor)
        editor.client.window_work_done_progress_cancel(lsp.WorkDoneProgressCancelParams(token))
    with pytest.raises(JsonRpcRequestCancelled):
        await reply

    model.replies = [SECOND]
    model.gate.set()
    await buffer.take("Generate")
    assert buffer.text == f"{QUESTION}\n{SECOND}\n"
    assert len(editor.edits) == 1


@pytest.mark.parametrize(
    ("text", "reply", "cause"),
    [
        ("-- ?\n", None, "empty"),
        ("-- ? ...\n", None, "question"),
        ("-- ? " + "khách " * 1000, None, "Shorten"),
        ("SELECT 1;\n", None, "no question"),
        (f"-- @db nowhere\n{QUESTION}‸", None, "nowhere"),
        (QUESTION, Raw(401), "key"),
        (QUESTION, Raw(429), "limit"),
        (QUESTION, "I am sorry, I cannot help with that.", "SQL"),
        (QUESTION, "DELETE FROM khach_hang", "not a plain read"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_bad_input_gives_one_message_and_no_edit(editor, model, text, reply, cause):
    model.replies = [reply]
    assert await editor.command(GENERATE, editor.open(text).place) is None
    [(kind, message)] = editor.messages()
    assert kind == "Error"
    assert cause in message
    assert not editor.edits


async def test_an_answer_that_does_not_run_comes_with_a_warning(editor, model):
    model.replies = ["SELECT zzz_qqq(www) FROM khach_hang"]
    buffer = editor.open(QUESTION)
    await buffer.take("Generate")
    assert [kind for kind, _ in editor.messages()] == ["Warning"]
    assert lsp.DiagnosticSeverity.Error in [d.severity for d in await buffer.diagnostics()]


async def test_after_a_restart_in_an_editor_that_can_only_apply_edits(editor, model, shared_env):
    before = editor.open(f"{QUESTION}\n\nSELECT ho_tenn FROM khach_hang;\n")
    await before.take("Generate")
    explained = await before.hover()
    model.replies = [SECOND]

    options = {"capabilities": BARE, "env": shared_env, "db": "shop.sqlite"}
    async with start_editor(editor.folder, **options) as bare:
        buffer = bare.open(before.text, before.uri)
        assert await buffer.hover() == explained
        first, *_ = await buffer.actions()
        assert isinstance(first, lsp.Command)
        await bare.take(first)
        await buffer.move_to("ho_tenn").take("ho_ten")

        assert buffer.text == f"{QUESTION}\n{SECOND}\n\nSELECT ho_ten FROM khach_hang;\n"
        assert not bare.client.progress_reports
        assert not bare.status
