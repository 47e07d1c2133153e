"""Writes one reply, guessing ahead.

SQL mostly repeats names from the prompt, so the tokens that followed the same words earlier are
checked in the same pass, where they cost next to nothing. That does not change the reply.
"""

from collections.abc import Iterator

import torch

from hoisql.models.network import Network
from hoisql.tasks import Task

_GUESSED_TOKENS = 5
_MATCHED_TOKENS = (3, 2, 1)


def sample(network: Network, prompt: list[int], temperature: float, task: Task) -> Iterator[int]:
    tokens = prompt.copy()
    network.read(tokens[:-1], task)
    while True:
        guesses = guess_ahead(tokens)
        scores = network.append([tokens[-1], *guesses], scored=len(guesses) + 1)
        for row, guess in zip(scores, [*guesses, None], strict=True):
            token = int(
                torch.multinomial((row / temperature).softmax(0), 1)
                if temperature
                else row.argmax()
            )
            if token in network.end_tokens:
                return
            tokens.append(token)
            yield token
            if token != guess:
                break
        network.keep(len(tokens) - 1)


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
