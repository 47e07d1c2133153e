"""Servers that start from nothing: connections, approval, settings and background work."""

import copy
import re
import sqlite3
from contextlib import closing

import psutil
import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from support.editor import VS_CODE, is_gone, start_editor, until
from support.endpoint import Raw, ScriptedEndpoint

WRONG_NAME = "SELECT ho_tenn FROM khach_hang;"


def has_error(found):
    return any(diagnostic.severity == lsp.DiagnosticSeverity.Error for diagnostic in found)


async def test_from_no_database_to_a_connection(workspace, shop_file):
    (workspace / "notes.db").write_text("These are notes, and not a database at all.")
    async with start_editor(workspace, richClient=True) as editor:
        await until(lambda: editor.status)
        assert editor.status["connection"] is None
        plain, asked = editor.open(WRONG_NAME), editor.open("-- ? khách hàng")
        assert await plain.diagnostics() == []
        assert await asked.take("Generate") is None
        assert editor.messages() == [("Error", editor.status["problem"])]
        asked.close()

        with pytest.raises(JsonRpcException, match=r"notes\.db"):
            await editor.request("hoisql/addConnection", {"name": "notes", "target": "notes.db"})
        await editor.request("hoisql/addConnection", {"name": "kho", "target": "shop.sqlite"})
        await plain.diagnostics(has_error)
        await until(lambda: editor.status["connection"] == "kho")

        sample = await editor.request("hoisql/sample")
        assert await editor.open(sample["text"].replace("-- ?", "--")).diagnostics() == []
        listed = await editor.request("hoisql/connections")
        assert [(c["name"], c["selected"]) for c in listed] == [("kho", False), ("sample", True)]


async def test_a_workspace_connection_is_untouched_until_approved(workspace, shop_file, home):
    (workspace / "hoisql.toml").write_text('[connections.shop]\npath = "shop.sqlite"\n')
    async with start_editor(workspace) as editor:
        by_path = editor.open(f"-- @db shop.sqlite\n{WRONG_NAME}")
        assert [found.code for found in await by_path.diagnostics()] == [
            "config.unknown_connection"
        ]
        buffer = editor.open(f"-- @db shop\n{WRONG_NAME}")
        [notice] = await buffer.diagnostics()
        assert buffer.under(notice.range) == "-- @db shop"
        assert await buffer.move_to("khach_hang").hover() is None
        assert not editor.prompts

        editor.choice = 1
        assert await buffer.move_to("@db").take("Approve") is False
        assert str(shop_file) in editor.prompts[0]
        assert not list(home.glob("cache/databases/*"))

        editor.choice = 0
        assert await buffer.take("Approve") is True
        await buffer.diagnostics(has_error)
        await editor.request("hoisql/run", editor.open("SELECT 1").place)
        assert len(editor.prompts) == 2


async def test_new_tables_and_values_are_noticed(workspace, shop_file):
    async with start_editor(workspace, db=str(shop_file), richClient=True) as editor:
        buffer = editor.open("SELECT * FROM kho WHERE ten = 'kho can tho';")
        await buffer.diagnostics(has_error)
        await until(lambda: editor.status.get("index") == "ready")
        schema_version = editor.status["schemaVersion"]

        with closing(sqlite3.connect(shop_file)) as writer:
            writer.executescript(
                "CREATE TABLE kho (ten TEXT); INSERT INTO kho VALUES ('Kho Cần Thơ')"
            )

        await buffer.diagnostics(lambda found: found and "Kho Cần Thơ" in found[0].message)
        assert editor.status["schemaVersion"] != schema_version
        assert await editor.command("hoisql.server.reindex", {}) is True


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_positions_in_the_negotiated_encoding(workspace, encoding):
    capabilities = copy.deepcopy(VS_CODE)
    capabilities.general.position_encodings = [encoding]
    async with start_editor(workspace, capabilities=capabilities, db="sample") as editor:
        assert editor.offers.position_encoding == encoding
        buffer = editor.open(
            "-- a\u2028b\x0c\r\n\rSELECT '😀 Đà\u2028e\u0302', id FROM khach_hang;"
        )
        buffer.replace("id", "ho_tenn")
        [found] = await buffer.diagnostics()
        assert buffer.under(found.range) == "ho_tenn"
        await buffer.move_to("ho_tenn").take("ho_ten")
        assert buffer.text.endswith("e\u0302', ho_ten FROM khach_hang;")


async def test_the_language_follows_the_editor_unless_a_setting_says_otherwise(workspace):
    async with start_editor(workspace, db="sample", locale="vi-VN") as editor:
        buffer = editor.open("-- ghi chú")
        assert (await buffer.actions())[0].title == "Tạo câu SQL"
        (workspace / "hoisql.toml").write_text('language = "en"\n')
        await editor.request("hoisql/schema")
        assert (await buffer.actions())[0].title == "Generate SQL"


async def test_choosing_a_model_leaks_no_secret(workspace, capfd):
    with ScriptedEndpoint() as endpoint:
        db = f"postgresql://an:hunter2@127.0.0.1:{endpoint.server_port}/shop?connect_timeout=x"
        async with start_editor(workspace, db=db, richClient=True) as editor:
            choice = {"name": "mine", "url": endpoint.url}
            endpoint.replies = [Raw(401), "OK"]
            with pytest.raises(JsonRpcException) as refusal:
                await editor.request("hoisql/chooseModel", choice | {"key": "hunter2"})

            chosen = await editor.request("hoisql/chooseModel", choice)

            assert chosen == choice | {"remote": False}
            await until(lambda: editor.status.get("model") == chosen and editor.status["problem"])
            said = [refusal.value, editor.status, await editor.request("hoisql/connections")]
    assert "hunter2" not in f"{said} {capfd.readouterr()}"


@pytest.mark.parametrize("ending", ["shutdown", "kill"])
async def test_no_worker_is_left_behind(workspace, ending):
    (workspace / "numpy.py").write_text("open('imported', 'w')")
    async with start_editor(workspace, db="sample", richClient=True) as editor:
        await until(lambda: editor.status.get("index") == "ready")
        workers = psutil.Process(editor.process.pid).children()
        if ending == "kill":
            editor.process.kill()
            await editor.process.wait()
    assert workers
    await until(lambda: all(map(is_gone, workers)))
    assert not (workspace / "imported").exists()


@pytest.mark.asyncio(loop_scope="session")
async def test_only_the_worker_loads_models(editor, model):
    def has_a_model(process):
        return any(re.search("torch|tokenizers", part.path) for part in process.memory_maps())

    buffer = editor.open(f"-- ? khách hàng ở Đà Nẵng\n\n{WRONG_NAME}")
    await buffer.take("Generate")
    await buffer.move_to("ho_tenn").completions()
    await buffer.move_to("khach_hang").hover()
    await buffer.diagnostics(has_error)
    server = psutil.Process(editor.process.pid)
    assert not has_a_model(server)
    assert any(map(has_a_model, server.children()))
