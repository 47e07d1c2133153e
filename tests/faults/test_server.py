"""A language server that is killed, short of disk, not alone, or flooded."""

import asyncio
import os
import resource
import shutil
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcRequestCancelled

from hoisql.examples.saved import read_saved, save_example, saved_file
from hoisql.paths import cache_dir
from support import cafe
from support.editor import is_gone, start_editor, until
from support.needs import missing

SAVE = "hoisql.server.saveExample"
TRIPWIRE = Path(cafe.__file__).with_name("tripwire")


def editor_on_cafe(workspace, **options):
    return start_editor(workspace, db="cafe.sqlite", richClient=True, **options)


def halting_at(tripwire):
    return os.environ | {"PYTHONPATH": str(TRIPWIRE), "TRIPWIRE": str(tripwire)}


def family(editor):
    server = psutil.Process(editor.process.pid)
    return [server, *server.children(recursive=True)]


async def kill(editor):
    processes = family(editor)
    editor.process.kill()
    await editor.process.wait()
    await until(lambda: all(map(is_gone, processes)))
    return processes


def saved_questions(workspace):
    examples, faults = read_saved(workspace)
    assert not faults
    return sorted(example.question for example in examples)


async def test_killed_while_indexing(workspace, cafe_file, tmp_path):
    tripwire = tmp_path / "manifest"
    async with editor_on_cafe(workspace, env=halting_at(tripwire)) as editor:
        await until(tripwire.exists)
        assert len(await kill(editor)) > 1

    async with editor_on_cafe(workspace) as editor:
        buffer = editor.open("SELECT gia FROM mon WHERE ten = 'tra dao'")
        await buffer.diagnostics(lambda found: found and "Trà đào" in found[0].message)


async def test_killed_while_saving_an_example(workspace, cafe_file, tmp_path):
    file, *_ = save_example(workspace, "earlier", "SELECT 1", "cafe", "sqlite")
    swap = workspace / f".{file.name}.swp"
    swap.write_text("Vim's, not ours")
    before, tripwire = file.read_bytes(), tmp_path / file.name
    async with editor_on_cafe(workspace, env=halting_at(tripwire)) as editor:
        saving = asyncio.ensure_future(editor.command(SAVE, editor.open("-- a\nSELECT 2").place))
        await until(tripwire.exists)
        await kill(editor)
    await asyncio.gather(saving, return_exceptions=True)
    assert file.read_bytes() == before

    save_example(workspace, "later", "SELECT 3", "cafe", "sqlite")
    assert saved_questions(workspace) == ["earlier", "later"]
    assert set(workspace.iterdir()) == {cafe_file, file, swap}


async def test_two_servers_on_one_workspace(workspace, cafe_file):
    async with editor_on_cafe(workspace) as one, editor_on_cafe(workspace) as other:
        places = {
            f"{name} {number}": (editor, editor.open(f"-- {name} {number}\nSELECT {number}").place)
            for name, editor in {"one": one, "other": other}.items()
            for number in range(10)
        }
        await asyncio.gather(
            *(editor.command(SAVE, place) for editor, place in places.values()),
            *(editor.command("hoisql.server.reindex", {}) for editor in (one, other)),
        )
        assert saved_questions(workspace) == sorted(places)
        assert {kind for kind, _ in one.messages() + other.messages()} == {"Info"}

        await kill(one)
        offered = await other.open("SELECT gia FROM mon WHERE ten = 'tra‸").completions()
        assert "Trà đào" in offered[0].label


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux sets another process's limits")
async def test_a_disk_that_fills_up_and_is_freed(workspace, cafe_file, model):
    def limit_files_to(size):
        for process in family(editor):
            with suppress(psutil.NoSuchProcess):  # An idle worker may have just ended.
                process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    async with editor_on_cafe(workspace) as editor:
        await until(lambda: editor.status.get("index") == "ready")
        first = editor.open(cafe.ASKED)
        await first.take("Generate")
        await first.take("Save")
        saved = saved_file(workspace).read_bytes()

        limit_files_to(0)
        second = editor.open(cafe.ASKED)
        await second.take("Generate")
        assert second.text == cafe.ANSWERED
        editor.messages()
        second.replace("giá", "giá bán")
        assert await second.take("Save") is None
        [(_, message)] = editor.messages()
        assert "free space" in message
        assert saved_file(workspace).read_bytes() == saved

        limit_files_to(resource.RLIM_INFINITY)
        await second.take("Save")
    assert len(saved_questions(workspace)) == 2
    assert set(workspace.iterdir()) == {cafe_file, saved_file(workspace)}


async def test_a_read_only_cache_folder(workspace, cafe_file, model):
    # Root may write anywhere, until it gives up that right.
    launcher = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    if os.geteuid() == 0 and not shutil.which("setpriv"):
        missing("setpriv")
    cache_dir().chmod(0o500)
    async with editor_on_cafe(workspace, launcher=launcher * (os.geteuid() == 0)) as editor:
        assert "cache folder" in await until(lambda: editor.status.get("problem"))
        query = editor.open("SELECT giaa FROM mon")
        await query.move_to("giaa").take("gia")
        assert (await editor.request("hoisql/run", query.place))["rows"] == [["29000"], ["35000"]]
        buffer = editor.open(cafe.ASKED)
        await buffer.take("Generate")
        assert buffer.text == cafe.ANSWERED

        cache_dir().chmod(0o700)
        await editor.command("hoisql.server.reindex", {})
        await until(lambda: editor.status["index"] == "ready" and not editor.status["problem"])


async def test_ten_thousand_edits_and_cancels(workspace, cafe_file):
    async def flood(numbers):
        """Each edit makes a new statement. Every tenth has a request that is given up."""
        replies = []
        for number in numbers:
            buffer.splice(len(head), len(buffer.text), str(number))
            if number % 10 == 0:
                method, params = requests[number // 10 % len(requests)]
                replies.append(editor.client.protocol.send_request_async(method, params, number))
                editor.cancel(number)
        for reply in await asyncio.gather(*replies, return_exceptions=True):
            if isinstance(reply, Exception):
                assert isinstance(reply, JsonRpcRequestCancelled) or "giaa" in str(reply)
        await buffer.diagnostics()

    head = "SELECT giaa FROM mon WHERE gia > "
    async with editor_on_cafe(workspace) as editor:
        await until(lambda: editor.status.get("index") == "ready")
        buffer, at = editor.open(head), lsp.Position(0, 9)
        actions = lsp.CodeActionParams(buffer.id, lsp.Range(at, at), lsp.CodeActionContext([]))
        requests = [
            (lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams(buffer.id, at)),
            (lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(buffer.id, at)),
            (lsp.TEXT_DOCUMENT_CODE_ACTION, actions),
            ("hoisql/run", {"uri": buffer.uri, "position": {"line": 0, "character": 0}}),
        ]
        await buffer.move_to("giaa").completions()
        await buffer.hover()
        server, sizes = psutil.Process(editor.process.pid), []
        for start in range(1, 10_001, 1000):
            await flood(range(start, start + 1000))
            sizes.append(server.memory_info().rss)

        # Keeping as little as 2 kB of each edit would show.
        assert sizes[-1] - sizes[1] < 16_000_000, sizes
        await buffer.take("gia")
        assert buffer.text == "SELECT gia FROM mon WHERE gia > 10000"
        assert (await editor.request("hoisql/run", buffer.place))["rows"] == [["29000"], ["35000"]]
        assert not editor.client.log_messages
