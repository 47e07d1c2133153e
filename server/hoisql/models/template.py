"""How a chat model wants its messages written, as tokens."""

from collections.abc import Sequence
from pathlib import Path

import transformers

from hoisql.messages import tr
from hoisql.models.base import SQL_OPENING, Message


class Template:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        if not self._tokenizer.chat_template:
            raise ValueError(tr("models.no_chat_template"))
        self.end_token: int = self._tokenizer.eos_token_id

    def prompt(self, messages: Sequence[Message], sql: bool) -> list[int]:
        """With `sql`, the reply is begun for the model, so that no prose comes first."""
        text = self._tokenizer.apply_chat_template(
            [{"role": m.role, "content": self._as_text(m.content)} for m in messages],
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )
        return self._encode(text + SQL_OPENING * sql)

    def reply(self, message: Message) -> list[int]:
        """The tokens that follow a prompt for SQL, if the model is to give this message."""
        text = self._as_text(message.content.removeprefix(SQL_OPENING))
        return [*self._encode(text), self.end_token]

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True))

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _as_text(self, content: str) -> str:
        """A stored value that spells a control token must not be able to start a turn."""
        for control in self._tokenizer.all_special_tokens:
            content = content.replace(control, f"{control[0]} {control[1:]}")
        return content
