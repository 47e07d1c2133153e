"""The whole main job with nothing scripted: the real server, its worker and the default model."""

from support.editor import BARE, start_editor


async def test_answers_in_both_languages(workspace, shop):
    expected = {
        "co bao nhieu khach hang o da nang": "COUNT(*) FROM khach_hang WHERE tinh = 'Đà Nẵng'",
        "What is the average salary of the employees?": "AVG(luong) FROM nhan_vien",
    }
    async with start_editor(workspace, capabilities=BARE, db="shop.sqlite") as editor:
        for question, query in expected.items():
            buffer = editor.open(f"-- ? {question}‸\n")
            await buffer.take("Generate")
            assert shop.run(buffer.text).rows == shop.run(f"SELECT {query}").rows
