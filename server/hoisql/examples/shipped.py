"""The starter questions as the default encoder embeds them, so that no first question waits.

`python scripts/embed_starter.py` writes the file. A question that it lacks is embedded as usual.
"""

from functools import cache
from pathlib import Path

import numpy as np

from hoisql.text.encoder import Encoder, Vectors

_FILE = Path(__file__).with_name("starter_vectors.npz")


@cache
def shipped_vectors(encoder_name: str) -> dict[str, Vectors]:
    """By question. Empty for any other encoder."""
    with np.load(_FILE, allow_pickle=False) as stored:
        if stored["encoder"] != encoder_name:
            return {}
        vectors = stored["vectors"].astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return dict(zip(stored["questions"].tolist(), vectors, strict=True))


def ship_vectors(questions: list[str], encoder: Encoder) -> None:
    """At one byte a number, which moves a cosine by less than 0.003."""
    vectors = encoder.encode(questions)
    rounded = np.rint(127 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    np.savez_compressed(_FILE, encoder=encoder.name, questions=questions, vectors=rounded)
