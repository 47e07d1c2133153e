import re
from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from support.editor import Buffer, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


def examples_in(hover):
    return re.findall(r"^`(.*)`  $", hover, re.MULTILINE)


async def test_a_question_is_explained_without_the_model(editor, model):
    hover = await editor.open("-- ? co bao nhieu khach hang o da‸ nang").hover()
    assert re.search(r"“da nang” → `Đà Nẵng` in .*`khach_hang\.tinh`", hover)
    assert re.search(r"\*\*Tables\*\*: `khach_hang` \(\w", hover)
    assert len(examples_in(hover)) == 3
    assert len(re.findall(r"similarity [01]\.\d\d", hover)) == 3
    assert not model.requests


async def test_it_shows_the_examples_that_went_into_the_prompt(editor, model):
    buffer = editor.open("-- ? số khách hàng tại Đà Nẵng\n")
    await buffer.take("Generate")
    await buffer.take("Save as example")  # Now the best example, but it was not in the prompt.

    hover = await buffer.hover()

    assert "for the answer below" in hover
    assert "saved in" not in hover
    assert examples_in(hover)
    assert all(sql in " ".join(model.prompt(0).split()) for sql in examples_in(hover))


async def test_a_saved_example_takes_effect_at_once_and_is_linked(editor):
    question = "top [5](command:quit) <b>nhân viên</b> có *lương* cao"
    sql = 'SELECT ho_ten AS "```" FROM nhan_vien ORDER BY luong DESC LIMIT 5'
    saved = await editor.open(f"-- ? {question}\n{sql};").take("Save as example")

    hover = await editor.open("-- ? top 5 nhân viên có lương cao").hover()

    assert f"({saved['uri']}#L{saved['line']})" in hover
    assert r"top \[5\](command:quit) \<b\>nhân viên\</b\> có \*lương\* cao" in hover
    assert f"```` {sql} ````" in hover


async def test_a_broken_line_of_the_saved_examples_is_pointed_out(editor):
    saved = await editor.open("-- ? số sản phẩm\nSELECT COUNT(*) FROM san_pham").take("Save as")
    path = Path(to_fs_path(saved["uri"]))
    sound = path.read_text()
    file = editor.buffers[saved["uri"]] = Buffer(editor, saved["uri"], sound)

    path.write_text(f"{sound}<<<<<<< HEAD\n")
    [found] = await until(lambda: file.published and file.published.diagnostics)
    assert found.range.start.line == sound.count("\n")

    path.write_text(sound)
    await until(lambda: not file.published.diagnostics)


async def test_sql_that_does_not_run_is_not_saved(editor):
    assert await editor.open("-- ? tên\nSELECT nope FROM khach_hang;").take("Save as") is None
    [(kind, message)] = editor.messages()
    assert kind == "Error"
    assert "nope" in message


async def test_a_plain_comment_has_no_hover(editor):
    assert await editor.open("-- khách‸ hàng ở Huế\nSELECT 1;").hover() is None


async def test_a_question_says_why_it_cannot_be_explained(editor):
    assert "nowhere" in await editor.open("-- @db nowhere\n-- ? khách‸ hàng").hover()


async def test_a_column_shows_its_type_and_values(editor):
    hover = await editor.open("SELECT 1;\nSELECT k.hang_th‸anh_vien FROM khach_hang k;").hover()
    assert "khach_hang.hang_thanh_vien" in hover
    assert "TEXT" in hover
    assert "`Kim cương`" in hover


async def test_a_table_shows_its_columns_and_keys(editor):
    hover = await editor.open("SELECT * FROM don_‸hang").hover()
    assert "`ngay_dat`" in hover
    assert "khach_hang" in hover


async def test_a_credential_column_shows_no_value(editor):
    hover = await editor.open("SELECT mat_‸khau FROM nhan_vien").hover()
    assert "mat_khau" in hover
    assert "not-a-real-password" not in hover
