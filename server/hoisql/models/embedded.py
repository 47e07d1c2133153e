"""A model that runs in this process. Torch and the weights load when it is first asked."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hoisql.models.base import Message, Reply, Search
from hoisql.models.checkpoint import opening
from hoisql.tasks import Task

if TYPE_CHECKING:
    from hoisql.models.chat import Chat


class EmbeddedModel:
    remote = False

    def __init__(self, name: str) -> None:
        self.name = name
        self._chat: Chat | None = None
        self._in_use = threading.Lock()

    def complete(
        self,
        messages: Sequence[Message],
        task: Task,
        *,
        sql: bool = False,
        max_tokens: int = 400,
        temperature: float = 0.0,
        search: Search | None = None,
    ) -> Reply:
        with self._in_use:
            chat = self._chat = self._chat or self._load(task)
            prompt = chat.tokens(messages, sql, max_tokens)
            if search:
                return chat.search(prompt, search, max_tokens, task)
            return chat.write(prompt, sql, max_tokens, temperature, task)

    def _load(self, task: Task) -> "Chat":
        with opening(self.name, task) as checkpoint:
            from hoisql.models.chat import Chat

            return Chat(checkpoint, task)
