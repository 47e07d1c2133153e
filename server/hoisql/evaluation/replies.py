"""Keeps a model's replies on disk, which makes a run resumable and a rerun free."""

import hashlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from hoisql.models.base import Message, Model, Reply
from hoisql.paths import cache_dir
from hoisql.stores import open_cache
from hoisql.tasks import Task

_SCHEMA = "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply BLOB, seconds REAL)"


class RememberingModel:
    """Good for one question, in which the same request made twice is two samples."""

    def __init__(self, model: Model, url: str | None) -> None:
        self.name = model.name
        self.remote = model.remote
        self.saved_seconds = 0.0
        """What the remembered replies took when they were first written."""
        self._model = model
        folder = Path(model.name)  # One that was trained anew keeps its name.
        self._version = url or (folder.stat().st_mtime_ns if folder.is_dir() else None)
        self._requests: list[bytes] = []

    def complete(self, messages: Sequence[Message], task: Task, **options: Any) -> Reply:
        request = msgspec.json.encode([self.name, self._version, messages, options], order="sorted")
        self._requests.append(request)
        key = f"{hashlib.sha256(request).hexdigest()}-{self._requests.count(request)}"
        path = cache_dir() / "replies.db"
        with open_cache(path, _SCHEMA) as store:
            row = store.execute(
                "SELECT reply, seconds FROM replies WHERE key = ?", [key]
            ).fetchone()
        if row:
            self.saved_seconds += row[1]
            return msgspec.json.decode(row[0], type=Reply)
        start = time.perf_counter()
        reply = self._model.complete(messages, task, **options)
        record = [key, msgspec.json.encode(reply), time.perf_counter() - start]
        with open_cache(path, _SCHEMA) as store:
            store.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)", record)
        return reply
