"""A loaded chat model: messages to tokens, and tokens to a reply."""

from collections.abc import Sequence
from itertools import islice

from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.models import beams
from hoisql.models.base import Alternative, Message, Reply, Search
from hoisql.models.checkpoint import Checkpoint
from hoisql.models.loading import load_for_writing
from hoisql.models.names import KnownNames
from hoisql.models.network import Network
from hoisql.models.sampling import sample
from hoisql.models.template import Template
from hoisql.tasks import Task

_SHOWN_CHARACTERS = 70
_PATIENCE = 25  # Tokens that less likely queries get to finish in, once the likeliest has.


class Chat:
    def __init__(self, checkpoint: Checkpoint, task: Task) -> None:
        self._name = checkpoint.name
        self._template = Template(checkpoint.base)
        self._network = Network(load_for_writing(checkpoint, task), self._template.end_token)

    def tokens(self, messages: Sequence[Message], sql: bool, max_tokens: int) -> list[int]:
        prompt = self._template.prompt(messages, sql)
        if len(prompt) + max_tokens > self._network.context_size:
            raise HoiSQLError("models.prompt_too_long", name=self._name, tokens=len(prompt))
        return prompt

    def write(
        self, prompt: list[int], sql: bool, max_tokens: int, temperature: float, task: Task
    ) -> Reply:
        text, written = "", []
        for token in islice(sample(self._network, prompt, temperature, task), max_tokens):
            written.append(token)
            text = self._template.decode(written)
            if sql and beams.is_whole_query(text):
                break
            _show(text, task)
        return Reply(text, len(written) == max_tokens, len(prompt), len(written))

    def search(self, prompt: list[int], search: Search, max_tokens: int, task: Task) -> Reply:
        steps = beams.search(
            self._network,
            prompt,
            search.width,
            KnownNames(search.columns),
            self._template.decode,
            task,
        )
        for found in islice(steps, max_tokens):
            _show(found[0].text, task)
            whole = [beam for beam in found if beam.finished]
            longest = max(len(beam.tokens) for beam in found)
            if found[0].finished and longest > len(found[0].tokens) + _PATIENCE:
                break
        best = (whole or found)[0]
        alternatives = tuple(Alternative(beam.text, beam.log_probability) for beam in whole)
        return Reply(best.text, not whole, len(prompt), len(best.tokens), alternatives)


def _show(text: str, task: Task) -> None:
    task.report(tr("models.writing", text=" ".join(text.split())[-_SHOWN_CHARACTERS:]))
