"""A model that runs in this process, through transformers."""

import re
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from hoisql.errors import HoiSQLError
from hoisql.hub import model_folder
from hoisql.messages import tr
from hoisql.models.base import Message, Reply
from hoisql.tasks import Task

if TYPE_CHECKING:
    from hoisql.models.decoding import Decoder

_SQL_OPENING = "```sql\n"  # Put in the model's mouth, so that no prose comes first.
_WHOLE_QUERY = re.compile(r"""(?:[^'";`]|'[^']*'|"[^"]*"|`[^`\n]+`)*+(?:;|```)""")
_SHOWN_CHARACTERS = 70


class EmbeddedModel:
    remote = False

    def __init__(self, name: str) -> None:
        self.name = name
        self._loaded: tuple[Any, Decoder] | None = None
        self._in_use = threading.Lock()

    def complete(
        self,
        messages: Sequence[Message],
        task: Task,
        *,
        sql: bool = False,
        max_tokens: int = 400,
        temperature: float = 0.0,
    ) -> Reply:
        with self._in_use:
            tokenizer, decoder = self._loaded = self._loaded or self._load(task)
            prompt = _prompt_tokens(tokenizer, messages, _SQL_OPENING if sql else "")
            if len(prompt) + max_tokens > decoder.context_size:
                raise HoiSQLError("models.prompt_too_long", name=self.name, tokens=len(prompt))
            text, written = "", []
            for token in decoder.continue_from(prompt, temperature, task):
                written.append(token)
                text = tokenizer.decode(written, skip_special_tokens=True)
                if len(written) == max_tokens or (sql and _WHOLE_QUERY.match(text)):
                    break
                latest = " ".join(text.split())[-_SHOWN_CHARACTERS:]
                task.report(tr("models.writing", text=latest))
        return Reply(text, len(written) == max_tokens, len(prompt), len(written))

    def _load(self, task: Task) -> tuple[Any, "Decoder"]:
        folder = model_folder(self.name, task)
        task.report(tr("models.loading", name=self.name))
        from hoisql.models.decoding import Decoder
        from hoisql.models.loading import load_network, load_tokenizer

        try:
            tokenizer = load_tokenizer(folder)
            return tokenizer, Decoder(load_network(folder, self.name, task), tokenizer.eos_token_id)
        except (OSError, ValueError, RuntimeError) as error:
            reason = str(error).strip().partition("\n")[0]
            raise HoiSQLError("models.load_failed", name=self.name, reason=reason) from error


def _prompt_tokens(tokenizer: Any, messages: Sequence[Message], opening: str) -> list[int]:
    text = tokenizer.apply_chat_template(
        [{"role": m.role, "content": _as_text(m.content, tokenizer)} for m in messages],
        tokenize=False,
        add_generation_prompt=True,
        enable_thinking=False,
    )
    tokens: list[int] = tokenizer.encode(text + opening, add_special_tokens=False)
    return tokens


def _as_text(content: str, tokenizer: Any) -> str:
    """A stored value that spells a control token must not be able to start a turn."""
    for control in tokenizer.all_special_tokens:
        content = content.replace(control, f"{control[0]} {control[1:]}")
    return content
