"""Counts what an answer costs."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hoisql.models.base import Message, Model, Reply
from hoisql.pipeline.answer import Usage
from hoisql.tasks import Task


class Stopwatch:
    """Seconds by step. A step inside another counts only for the inner one."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.perf_counter() - sum(self.seconds.values())
        try:
            yield
        finally:
            self.seconds[step] += time.perf_counter() - sum(self.seconds.values()) - start


class MeteredModel:
    def __init__(self, model: Model, stopwatch: Stopwatch) -> None:
        self.name = model.name
        self.remote = model.remote
        self.usage = Usage()
        self._model = model
        self._stopwatch = stopwatch

    def complete(self, messages: Sequence[Message], task: Task, **options: Any) -> Reply:
        with self._stopwatch.timing("model"):
            reply = self._model.complete(messages, task, **options)
        self.usage.calls += 1
        self.usage.prompt_tokens += reply.prompt_tokens
        self.usage.reply_tokens += reply.reply_tokens
        return reply
