"""An editor for protocol tests: the real server over stdio, and buffers that it may edit."""

import asyncio
import itertools
import os
import re
import sys
import uuid
from contextlib import asynccontextmanager

import msgspec
import psutil
from lsprotocol import types as lsp
from lsprotocol.converters import get_converter
from pygls.protocol import JsonRPCNotification
from pygls.protocol.json_rpc import JsonRPCResponseMessage
from pytest_lsp import LanguageClient, client_capabilities
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

CURSOR = "‸"
VS_CODE = client_capabilities("visual-studio-code")
BARE = lsp.ClientCapabilities(workspace=lsp.WorkspaceClientCapabilities(apply_edit=True))

_PATIENCE_SECONDS = 60
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


async def until(condition):
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def isolated(home, **variables):
    """The environment of a server that sees nothing of the user's."""
    foreign = ("HOISQL_", "VIR2_", "FEW_SHOT_", "OPENAI_", "LC_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    keyring = "keyring.backends.fail.Keyring"
    own = {"HOISQL_HOME": str(home), "PYTHON_KEYRING_BACKEND": keyring, "LANG": "C.UTF-8"}
    return kept | own | variables


@asynccontextmanager
async def start_editor(
    folder, *, capabilities=VS_CODE, env=None, locale=None, launcher=(), **options
):
    editor = Editor(folder)
    command = [*launcher, sys.executable, "-P", "-m", "hoisql", "lsp"]
    await editor.client.start_io(*command, env=env, cwd=folder)
    try:
        result = await editor.client.initialize_session(
            lsp.InitializeParams(
                capabilities,
                root_uri=folder.as_uri(),
                initialization_options=options,
                locale=locale,
            )
        )
        editor.offers = result.capabilities
        yield editor
    finally:
        if editor.process.returncode is None:
            await asyncio.wait_for(editor.client.shutdown_session(), _PATIENCE_SECONDS)
        await editor.client.stop()


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.client = LanguageClient(converter_factory=_plain_converter)
        self.buffers = {}
        self.status = {}
        self.edits = []
        self.before_edit = None
        """Called once, between the server's sending an edit and the editor's receiving it."""
        self.prompts = []
        self.choice = 0
        """The button to press in a prompt."""
        # pygls marks its handlers with attributes, which a bound method cannot take.
        own = {
            lsp.WORKSPACE_APPLY_EDIT: lambda params: self._apply_edit(params),
            lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda params: self._diagnostics(params),
            lsp.WINDOW_SHOW_MESSAGE_REQUEST: lambda params: self._prompt(params),
            "hoisql/status": lambda params: self.status.update(params),
        }
        register_lsp_features(self.client, DEFAULT_CLIENT_FEATURES | own)

    @property
    def process(self):
        return self.client._server

    def messages(self):
        """Those shown since the last call."""
        shown, self.client.messages = self.client.messages, []
        return [(message.type.name, message.message) for message in shown]

    def open(self, text, uri=None):
        buffer = Buffer(self, uri or (self.folder / f"{uuid.uuid4().hex}.sql").as_uri(), text)
        self.buffers[buffer.uri] = buffer
        item = lsp.TextDocumentItem(buffer.uri, "sql", buffer.version, buffer.text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        return buffer

    async def request(self, method, params=None, request_id=None):
        params = msgspec.to_builtins(params)
        return await self.client.protocol.send_request_async(method, params, request_id)

    async def command(self, name, argument, request_id=None):
        params = lsp.ExecuteCommandParams(name, arguments=[msgspec.to_builtins(argument)])
        method = lsp.WORKSPACE_EXECUTE_COMMAND
        return await self.client.protocol.send_request_async(method, params, request_id)

    def cancel(self, request_id):
        self.client.cancel_request(lsp.CancelParams(request_id))

    async def take(self, action):
        """As an editor does with a code action, a bare command or a lens."""
        if edit := getattr(action, "edit", None):
            return self.apply(edit)
        command = action if isinstance(action, lsp.Command) else action.command
        return await self.command(command.command, *command.arguments)

    def apply(self, edit):
        changes = dict(edit.changes or {})
        for change in edit.document_changes or ():
            if self.buffers[change.text_document.uri].version != change.text_document.version:
                return False
            changes[change.text_document.uri] = change.edits
        for uri, edits in changes.items():
            buffer = self.buffers[uri]
            for start, end, text in sorted(
                [(*buffer.span(e.range), e.new_text) for e in edits], reverse=True
            ):
                buffer.splice(start, end, text)
        self.edits.append(edit)
        return True

    def _apply_edit(self, params):
        if interruption := self.before_edit:
            self.before_edit = None
            interruption()
        return lsp.ApplyWorkspaceEditResult(applied=self.apply(params.edit))

    def _diagnostics(self, params):
        if buffer := self.buffers.get(params.uri):
            buffer.published = params

    def _prompt(self, params):
        self.prompts.append(params.message)
        return params.actions[self.choice]


class Buffer:
    """Its text may hold a cursor mark. Positions are worked out apart from the server's code."""

    def __init__(self, editor, uri, text):
        self.editor, self.client, self.uri = editor, editor.client, uri
        self.cursor = max(0, text.find(CURSOR))
        self.text = text.replace(CURSOR, "")
        self.version = 1
        self.published = None
        self.id = lsp.TextDocumentIdentifier(uri)

    @property
    def place(self):
        return {"uri": self.uri, "position": self.position(self.cursor)}

    def position(self, offset):
        codec, size = _CODECS[self.editor.offers.position_encoding]
        lines = re.split(r"\r\n|\r|\n", self.text[:offset])
        return lsp.Position(len(lines) - 1, len(lines[-1].encode(codec)) // size)

    def span(self, range_):
        return self._offset(range_.start), self._offset(range_.end)

    def under(self, range_):
        return self.text[slice(*self.span(range_))]

    def move_to(self, text):
        self.cursor = self.text.index(text)
        return self

    def replace(self, old, new):
        start = self.text.index(old)
        self.splice(start, start + len(old), new)

    def splice(self, start, end, text):
        range_ = lsp.Range(self.position(start), self.position(end))
        self.text = self.text[:start] + text + self.text[end:]
        self._changed(lsp.TextDocumentContentChangePartial(range_, text))

    def rewrite(self, text):
        self.text = text
        self._changed(lsp.TextDocumentContentChangeWholeDocument(text))

    def close(self):
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.id))

    async def diagnostics(self, such_that=lambda found: True):
        """Waits for those of the current text."""
        await until(
            lambda: (
                self.published
                and self.published.version == self.version
                and such_that(self.published.diagnostics)
            )
        )
        return list(self.published.diagnostics)

    async def actions(self, only=None):
        at = self.position(self.cursor)
        params = lsp.CodeActionParams(self.id, lsp.Range(at, at), lsp.CodeActionContext([], only))
        return list(await self.client.text_document_code_action_async(params))

    async def take(self, title):
        actions = await self.actions()
        matching = [action for action in actions if title in action.title]
        assert matching, [action.title for action in actions]
        return await self.editor.take(matching[0])

    async def lenses(self):
        return await self.client.text_document_code_lens_async(lsp.CodeLensParams(self.id))

    async def hover(self):
        params = lsp.HoverParams(self.id, self.position(self.cursor))
        hover = await self.client.text_document_hover_async(params)
        return hover and hover.contents.value

    async def completions(self, trigger=None):
        context = trigger and lsp.CompletionContext(lsp.CompletionTriggerKind(2), trigger)
        params = lsp.CompletionParams(self.id, self.position(self.cursor), context=context)
        found = await self.client.text_document_completion_async(params)
        return list(found.items) if found else []

    def _offset(self, position):
        starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", self.text))]
        line = itertools.count(starts[position.line])
        return next(at for at in line if at > len(self.text) or self.position(at) == position)

    def _changed(self, change):
        self.version += 1
        target = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(target, [change]))


def _plain_converter():
    converter = get_converter()
    for kind in (JsonRPCNotification, JsonRPCResponseMessage):
        converter.register_structure_hook(kind, lambda message, kind: kind(**message))

    def action(value, _):  # lsprotocol takes every action that has a command for a bare command.
        return converter.structure(value, lsp.CodeAction if "kind" in value else lsp.Command)

    converter.register_structure_hook(lsp.Command | lsp.CodeAction, action)
    return converter
