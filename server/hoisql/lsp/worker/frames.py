"""What the server and its worker say to each other, over pipes that only those two hold."""

import io
import pickle
import struct
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from hoisql.api.session import Session
from hoisql.config.connections import Connection
from hoisql.config.settings import Settings

Kind = Literal["start", "cancel", "progress", "done", "failed"]

HEADER = struct.Struct("!Q")
"""The length of the pickled `(kind, job number, content)` that follows."""


def frame(kind: Kind, job: int, content: object = None) -> bytes:
    body = pickle.dumps((kind, job, content))
    return HEADER.pack(len(body)) + body


def pack_call(call: Callable[..., object]) -> bytes:
    """A session in the call travels as its description, and the worker uses its own twin."""
    packed = io.BytesIO()
    _CallPickler(packed).dump(call)
    return packed.getvalue()


class _CallPickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Session):
            return _twin, (value.database.connection, value.settings, value.workspace)
        return NotImplemented


def _twin(connection: Connection, settings: Settings, workspace: Path) -> Session:
    session = _session(connection, settings, workspace)
    session.database.refresh_catalog()
    return session


@lru_cache(maxsize=4)
def _session(connection: Connection, settings: Settings, workspace: Path) -> Session:
    return Session(connection, settings, workspace, wait_for_index=False)
