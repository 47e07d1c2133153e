"""Calls a handler with checked arguments, and turns its failure into what the protocol expects."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import msgspec
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcRequestCancelled

from hoisql.errors import Cancelled, HoiSQLError
from hoisql.lsp.faults import explained
from hoisql.lsp.progress import request_token
from hoisql.lsp.server import Server

Handler = Callable[[Server, Any], Awaitable[object]]
Listener = Callable[[Server, Any], None]


def passive(server: Server, handler: Handler) -> Callable[[Any], Awaitable[object]]:
    """The editor asks these by itself as the user types, so a failure is an empty result."""

    async def respond(params: Any) -> object:
        try:
            return await handler(server, params)
        except Exception as error:
            explained(error)
            return None

    return respond


def request(server: Server, handler: Handler) -> Callable[[Any], Awaitable[object]]:
    async def respond(params: Any) -> object:
        token = params.get("workDoneToken") if isinstance(params, dict) else None
        try:
            return await _call(server, handler, params, token)
        except HoiSQLError as error:
            failed = lsp.LSPErrorCodes.RequestFailed
            raise JsonRpcException(str(error), failed, {"key": error.key}) from None

    return respond


def commands(
    server: Server, handlers: Mapping[str, Handler]
) -> Callable[[lsp.ExecuteCommandParams], Awaitable[object]]:
    async def respond(params: lsp.ExecuteCommandParams) -> object:
        if params.command not in handlers:
            raise JsonRpcInvalidParams(f"Unknown command: {params.command}")
        argument = params.arguments[0] if params.arguments else None
        try:
            return await _call(server, handlers[params.command], argument, params.work_done_token)
        except HoiSQLError as error:
            server.tell(str(error), lsp.MessageType.Error)
            return None

    return respond


def notification(server: Server, listener: Listener) -> Callable[[Any], None]:
    def listen(params: Any) -> None:
        try:
            listener(server, _argument(listener, params) if isinstance(params, dict) else params)
        except Exception as error:
            explained(error)

    return listen


async def _call(
    server: Server, handler: Handler, params: object, token: lsp.ProgressToken | None
) -> object:
    argument = _argument(handler, params)
    request_token.set(token)
    try:
        return msgspec.to_builtins(await handler(server, argument))
    except Cancelled:
        raise JsonRpcRequestCancelled from None
    except Exception as error:
        raise explained(error) from None


def _argument(handler: Handler | Listener, params: object) -> Any:
    """As the type that the handler declares for it."""
    _, parameter = inspect.signature(handler).parameters.values()
    try:
        return msgspec.convert(params or {}, parameter.annotation)
    except ValueError as error:
        raise JsonRpcInvalidParams(str(error)) from None
