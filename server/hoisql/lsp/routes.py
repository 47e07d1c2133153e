"""Every method and command of the language server, and its start on stdio."""

import logging
import os
import sys
import threading

from lsprotocol import types as lsp

from hoisql.lsp import dispatch
from hoisql.lsp.arguments import Command
from hoisql.lsp.features import (
    actions,
    approval,
    completion,
    connections,
    examples,
    fixes,
    generate,
    hover,
    indexing,
    lenses,
    lifecycle,
    revise,
    run,
    schema,
    setup,
    sync,
)
from hoisql.lsp.server import Server
from hoisql.lsp.streams import take_stdio

_LISTENERS: dict[str, dispatch.Listener] = {
    lsp.INITIALIZE: lifecycle.initialize,
    lsp.INITIALIZED: lifecycle.initialized,
    lsp.SHUTDOWN: lifecycle.shutdown,
    lsp.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
    lsp.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
    lsp.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
    "hoisql/focus": sync.focus,
}
_FEATURES: dict[str, dispatch.Handler] = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
    lsp.TEXT_DOCUMENT_CODE_LENS: lenses.code_lenses,
    lsp.TEXT_DOCUMENT_COMPLETION: completion.complete,
    lsp.TEXT_DOCUMENT_HOVER: hover.hover,
}
_OPTIONS = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions(code_action_kinds=actions.KINDS),
    lsp.TEXT_DOCUMENT_COMPLETION: lsp.CompletionOptions(list(completion.TRIGGERS)),
}
_COMMANDS: dict[str, dispatch.Handler] = {
    Command.GENERATE: generate.generate,
    Command.REVISE: revise.revise,
    Command.REFINE: revise.refine,
    Command.APPLY_PREVIEW: revise.apply_preview,
    Command.APPLY_FIX: fixes.apply_fix,
    Command.FIX_ALL: fixes.fix_all,
    Command.SAVE_EXAMPLE: examples.save_example,
    Command.REINDEX: indexing.reindex,
    Command.APPROVE: approval.approve,
}
_REQUESTS: dict[str, dispatch.Handler] = {
    "hoisql/run": run.run,
    "hoisql/export": run.export,
    "hoisql/preview": revise.preview,
    "hoisql/schema": schema.schema,
    "hoisql/connections": connections.connections,
    "hoisql/addConnection": connections.add_connection,
    "hoisql/selectConnection": connections.select_connection,
    "hoisql/sample": connections.sample,
    "hoisql/chooseModel": setup.choose_model,
    "hoisql/doctor": setup.doctor,
}

_EXIT_WAIT_SECONDS = 2
_SWITCH_SECONDS = 0.001


def serve() -> None:
    incoming, outgoing = take_stdio()
    logging.disable()  # pygls logs the bodies of messages, and some hold a password.
    sys.setswitchinterval(_SWITCH_SECONDS)  # A busy thread must not hold up a keystroke's reply.
    _routed(Server()).start_io(incoming, outgoing)
    # Cancelled queries get a moment to stop on their servers. One that hangs is not waited for.
    deadline = threading.Timer(_EXIT_WAIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()


def _routed(server: Server) -> Server:
    for method, listener in _LISTENERS.items():
        server.feature(method)(dispatch.notification(server, listener))
    for method, handler in _FEATURES.items():
        server.feature(method, _OPTIONS.get(method))(dispatch.passive(server, handler))
    for method, handler in _REQUESTS.items():
        server.feature(method)(dispatch.request(server, handler))
    execute = dispatch.commands(server, _COMMANDS)
    server.feature(lsp.WORKSPACE_EXECUTE_COMMAND)(execute)
    for name in _COMMANDS:
        server.command(str(name))(execute)  # Only so that the capabilities list it.
    return server
