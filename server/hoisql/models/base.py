"""The one interface to a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from hoisql.tasks import Task

SQL_OPENING = "```sql\n"


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Alternative:
    text: str
    log_probability: float


@dataclass(frozen=True)
class Search:
    """Asks for the likeliest few queries, keeping to these names. An endpoint writes just one."""

    width: int
    columns: dict[str, list[str]]
    """By table."""


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    prompt_tokens: int = 0
    reply_tokens: int = 0
    alternatives: tuple[Alternative, ...] = ()
    """All that a search found, best first."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def remote(self) -> bool:
        """Whether prompts leave this machine."""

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
        """With `sql`, the reply is to be one query, and the model may stop at its end."""
