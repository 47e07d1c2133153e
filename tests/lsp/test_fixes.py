"""Diagnostics, quick fixes, completion and lenses: all that needs no model."""

import pytest
from lsprotocol import types as lsp

from support.editor import until

pytestmark = pytest.mark.asyncio(loop_scope="session")

TWO_SAFE_FIXES = (
    "SELECT TOP 5 ho_ten FROM khach_hang;\r\n-- giữ nguyên\r\n"
    "DELETE FROM khach_hangg;\r\nSELECT TOP 1 id FROM don_hang;\r\n"
)
AFTER_BOTH = (
    "SELECT ho_ten FROM khach_hang LIMIT 5;\r\n-- giữ nguyên\r\n"
    "DELETE FROM khach_hangg;\r\nSELECT id FROM don_hang LIMIT 1;\r\n"
)


async def test_a_problem_is_shown_on_its_span_and_goes_when_fixed(editor, model):
    buffer = editor.open("SELECT 1;\nSELECT ho_t‸enn FROM khach_hang;")
    [found] = await buffer.diagnostics()
    assert (buffer.under(found.range), found.severity) == ("ho_tenn", lsp.DiagnosticSeverity.Error)

    first, *others = await buffer.actions()
    await editor.take(first)

    assert buffer.text == "SELECT 1;\nSELECT ho_ten FROM khach_hang;"
    assert "Revise with the model" in [action.title for action in others]
    assert await buffer.diagnostics() == []
    assert not model.requests


async def test_a_misspelt_value_is_a_warning(editor):
    buffer = editor.open("SELECT‸ * FROM khach_hang WHERE tinh = 'Da Nang';")
    [found] = await buffer.diagnostics()
    assert found.severity == lsp.DiagnosticSeverity.Warning
    await buffer.take("Đà Nẵng")
    assert buffer.text.endswith("tinh = 'Đà Nẵng';")


async def test_typing_ends_with_the_diagnostics_of_the_last_text(editor):
    buffer = editor.open("")
    for letter in "SELECT nope FROM khach_hang":
        buffer.splice(len(buffer.text), len(buffer.text), letter)
    assert [buffer.under(found.range) for found in await buffer.diagnostics()] == ["nope"]


async def test_the_top_of_a_long_file_is_reported_first(editor, monkeypatch):
    reports, receive = [], editor._diagnostics
    monkeypatch.setattr(editor, "_diagnostics", lambda p: reports.append(p) or receive(p))
    buffer = editor.open("SELECT aaa FROM don_hang;" + "SELECT 1;" * 200 + "SELECT x FROM don_hang")

    await buffer.diagnostics(lambda found: len(found) == 2)

    first = next(report for report in reports if report.uri == buffer.uri)
    assert [buffer.under(found.range) for found in first.diagnostics] == ["aaa"]


async def test_closing_a_file_clears_its_diagnostics(editor):
    buffer = editor.open("SELECT nope FROM khach_hang")
    assert await buffer.diagnostics()
    buffer.close()
    await until(lambda: not buffer.published.diagnostics)


async def test_a_dump_is_not_checked(editor):
    buffer = editor.open("SELECT TOP 1 id FROM khach_hang;\n" * 70_000)
    assert [found.code for found in await buffer.diagnostics()] == ["editor.too_long"]
    assert await buffer.actions(only=["source.fixAll"]) == []


async def test_fix_all_on_save(editor):
    buffer = editor.open(TWO_SAFE_FIXES)
    [action] = await buffer.actions(only=["source.fixAll"])
    await editor.take(action)
    assert buffer.text == AFTER_BOTH
    assert await buffer.actions(only=["source.fixAll"]) == []


async def test_fix_all_as_a_command(editor):
    buffer = editor.open(TWO_SAFE_FIXES)
    assert await buffer.take("all safe fixes") == {"fixes": 2}
    assert buffer.text == AFTER_BOTH
    assert len(editor.edits) == 1


@pytest.mark.parametrize(
    ("text", "trigger", "completed"),
    [
        ("SELECT 1;\nSELECT k.ho_‸ FROM khach_hang k;", None, "k.ho_ten FROM"),
        ("SELECT * FROM khach_hang WHERE tinh = 'da n‸\n\nSELECT 'x';", None, "= 'Đà Nẵng"),
        ("SELECT * FROM khach_hang WHERE tinh = 'da ‸';", " ", "= 'Đà Nẵng';"),
        ("SELECT * FROM san_pham s JOIN danh_m‸", None, " ON "),
        ("-- @db ‸\nSELECT 1;", " ", "-- @db sample\n"),
        ("-- @db sa‸m", None, "-- @db sample"),
    ],
)
async def test_completion(editor, text, trigger, completed):
    buffer = editor.open(text)
    best = min(await buffer.completions(trigger), key=lambda item: item.sort_text or item.label)
    start, end = buffer.span(best.text_edit.range)
    typed = buffer.text[start : buffer.cursor]
    assert (best.filter_text or best.label).startswith(typed)  # Or the editor would drop it.
    buffer.splice(start, end, best.text_edit.new_text)
    assert completed in buffer.text


@pytest.mark.parametrize(
    ("text", "trigger"),
    [
        ("-- ? khách‸", None),
        ("/* se‸ */", None),
        ("-- ? khách ‸", " "),
        ("SELECT * FROM khach_hang ‸", " "),
    ],
)
async def test_completion_keeps_out_of_the_way(editor, text, trigger):
    assert await editor.open(text).completions(trigger) == []


async def test_lenses(editor):
    buffer = editor.open("-- note\n\n-- ? khách hàng\nSELECT 1;\nDELETE FROM khach_hang;")
    assert [(lens.range.start.line, lens.command.command) for lens in await buffer.lenses()] == [
        (2, "hoisql.server.generate"),
        (3, "hoisql.run"),
        (3, "hoisql.refine"),
    ]
