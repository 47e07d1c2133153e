"""Writes the likeliest few queries at once, by beam search.

A pass is limited by reading the weights from memory, so a few tokens cost little more than one.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch

from hoisql.models.names import KnownNames
from hoisql.models.network import Network
from hoisql.tasks import Task

_HOPELESS = 5.0  # So far below the best, in log probability, a query is not worth finishing.
_UNKNOWN_NAME = 6.0
_DIGRESSION = 12.0
# It opens with neither SELECT nor WITH, or has a comment, or goes round in circles.
_DIGRESSING = re.compile(r"\A\s*+[^(SsWw]|--|(\b.{8,60}?)\1\1")
_TRIED_TOKENS = 12
_WHOLE_QUERY = re.compile(r"""(?:[^'";`]|'[^']*'|"[^"]*"|`[^`\n]+`)*+(?:;|```)""")
_LOOKS = re.compile(
    r"(?<=\w) (?=\W)|(?<=\W) (?=\S)|\sAS(?=\s)|\sINNER(?=\s)|\sASC\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Beam:
    tokens: tuple[int, ...]
    text: str
    log_probability: float
    score: float
    """The log probability, less penalties for names that the schema lacks, and for digressing."""
    finished: bool


def is_whole_query(text: str) -> bool:
    return bool(_WHOLE_QUERY.match(text))


def search(
    network: Network,
    prompt: list[int],
    width: int,
    names: KnownNames,
    decode: Callable[[list[int]], str],
    task: Task,
) -> Iterator[list[Beam]]:
    """After each token, all beams, best first. It ends when every one is finished."""
    network.read(prompt[:-1], task)
    scores = network.append(prompt[-1:], scored=1)
    visible = torch.ones((1, len(prompt)), dtype=torch.bool)
    live, finished = [Beam((), "", 0, 0, False)], list[Beam]()
    while True:
        children = sorted(
            _children(live, scores, network, names, decode), key=lambda child: -child[1].score
        )
        floor = _floor(finished, children[0][1], width)
        seen = {_essence(beam.text) for beam in finished}
        parents, live = [], []
        for parent, child in children:
            if child.score < floor or len(live) == width:
                break
            if (essence := _essence(child.text)) not in seen:
                seen.add(essence)
                (finished if child.finished else live).append(child)
                parents += [] if child.finished else [parent]
        yield sorted(finished + live, key=lambda beam: -beam.score)
        if not live:
            return
        visible = torch.cat([visible[parents], torch.eye(len(live), dtype=torch.bool)], dim=1)
        position = len(prompt) + len(live[0].tokens) - 1
        scores = network.branch([beam.tokens[-1] for beam in live], position, visible)


def _children(
    beams: list[Beam],
    scores: torch.Tensor,
    network: Network,
    names: KnownNames,
    decode: Callable[[list[int]], str],
) -> Iterator[tuple[int, Beam]]:
    likeliest = scores.log_softmax(1).topk(_TRIED_TOKENS)
    for parent, beam in enumerate(beams):
        steps = likeliest.values[parent].tolist()
        for step, token in zip(steps, likeliest.indices[parent].tolist(), strict=True):
            if step < steps[0] - _HOPELESS - _UNKNOWN_NAME:
                break
            tokens, log_probability = (*beam.tokens, token), beam.log_probability + step
            text = decode(list(tokens))
            finished = token in network.end_tokens or is_whole_query(text)
            score = log_probability - _UNKNOWN_NAME * names.count_unknown(text, finished)
            score -= _DIGRESSION * bool(_DIGRESSING.search(text))
            yield parent, Beam(tokens, text, log_probability, score, finished)


def _floor(finished: list[Beam], best_child: Beam, width: int) -> float:
    scores = sorted((beam.score for beam in finished), reverse=True)
    return max([max([*scores[:1], best_child.score]) - _HOPELESS, *scores[2 * width - 1 :][:1]])


def _essence(text: str) -> str:
    """The same for texts that differ only in spacing, letter case and optional words."""
    pieces = text.lstrip().split("'")
    pieces[::2] = (_LOOKS.sub("", re.sub(r"\s+", " ", code.lower())) for code in pieces[::2])
    return "'".join(pieces).rstrip("`;")
