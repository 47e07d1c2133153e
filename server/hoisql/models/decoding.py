"""Decoding that reads no token twice, and guesses ahead.

Consecutive prompts share their beginning (the schema, or a whole first attempt), so its keys and
values are kept. And SQL mostly repeats names from the prompt, so the tokens that followed the same
words earlier are checked in the same pass, where they cost next to nothing. Neither changes the
reply.
"""

import os
from collections.abc import Iterator
from typing import Any

import torch
from transformers import DynamicCache

from hoisql.messages import tr
from hoisql.tasks import Task

_READ_AT_ONCE = 128  # Short enough that cancelling is noticed.
_GUESSED_TOKENS = 5
_MATCHED_TOKENS = (3, 2, 1)


class Decoder:
    def __init__(self, network: Any, end_token: int) -> None:
        self.context_size: int = network.config.get_text_config().max_position_embeddings
        self._network = network
        ends = network.generation_config.eos_token_id
        self._end_tokens = {end_token, *(ends if isinstance(ends, list) else [ends])}
        self._cache = DynamicCache()
        self._cached: list[int] = []
        self._random = torch.Generator().manual_seed(0)

    def continue_from(self, prompt: list[int], temperature: float, task: Task) -> Iterator[int]:
        tokens = prompt.copy()
        self._read(tokens[:-1], task)
        while True:
            guesses = guess_ahead(tokens)
            scores = self._forward([tokens[-1], *guesses], scored=len(guesses) + 1)
            for row, guess in zip(scores, [*guesses, None], strict=True):
                token = self._choose(row, temperature)
                if token in self._end_tokens:
                    return
                tokens.append(token)
                yield token
                if token != guess:
                    break
            self._keep(len(tokens) - 1)

    def _read(self, tokens: list[int], task: Task) -> None:
        shared = len(os.path.commonprefix([self._cached, tokens]))  # type: ignore[list-item]
        self._keep(shared)
        for start in range(shared, len(tokens), _READ_AT_ONCE):
            task.report(tr("models.reading"), (start - shared) / (len(tokens) - shared))
            self._forward(tokens[start : start + _READ_AT_ONCE], scored=1)

    @torch.inference_mode()  # type: ignore[untyped-decorator]
    def _forward(self, tokens: list[int], scored: int) -> torch.Tensor:
        """The scores of what follows each of the last `scored` tokens."""
        batch = torch.tensor([tokens], device=self._network.device)
        output = self._network(batch, past_key_values=self._cache, logits_to_keep=scored)
        self._cached += tokens
        return output.logits[0].float().cpu()

    def _keep(self, count: int) -> None:
        # By layer, as an interrupted pass leaves the first layers longer than the rest.
        for layer in self._cache.layers:
            if surplus := layer.get_seq_length() - count:
                layer.crop(-surplus)
        del self._cached[count:]

    def _choose(self, scores: torch.Tensor, temperature: float) -> int:
        if temperature == 0:
            return int(scores.argmax())
        return int(torch.multinomial((scores / temperature).softmax(0), 1, generator=self._random))


def guess_ahead(tokens: list[int]) -> list[int]:
    """What followed the latest earlier occurrence of the last few tokens.

    >>> guess_ahead([7, 8, 9, 5, 7, 8])
    [9, 5, 7, 8]
    """
    for size in _MATCHED_TOKENS:
        ending = tokens[-size:]
        for end in range(len(tokens) - 1, size - 1, -1):
            if tokens[end - size : end] == ending:
                return tokens[end : end + _GUESSED_TOKENS]
    return []
