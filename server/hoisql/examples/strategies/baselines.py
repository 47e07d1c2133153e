"""The strategies that ViR2 is compared with."""

import zlib
from dataclasses import replace

import numpy as np

from hoisql.examples.strategies.request import Chosen, Request
from hoisql.messages import tr


def random(request: Request) -> Chosen:
    """Seeded by the question, so that asking again shows the same examples."""
    draw = np.random.default_rng(zlib.crc32(request.question.encode()))
    rows = request.top(draw.random(len(request.allowed)), request.settings.count).tolist()
    return {row: replace(request.corpus.examples[row], reason=tr("examples.drawn")) for row in rows}


def dicl(request: Request) -> Chosen:
    rows = request.top(request.cosines, request.settings.count).tolist()
    return {row: request.explain(row, tr("examples.nearest")) for row in rows}
