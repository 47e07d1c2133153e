"""Vietnamese words and their parts of speech, by underthesea."""

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_lock = threading.Lock()  # underthesea's models are loaded lazily and shared.


def pos_tags(text: str) -> list[str]:
    """The tag of each word. English gets tags too, but they mean nothing."""
    from underthesea import pos_tag

    with _lock:
        return [tag for _, tag in pos_tag(text)] if text.strip() else []


def segment(text: str) -> str:
    """The syllables of each word joined by `_`, as PhoBERT reads them."""
    from underthesea import word_tokenize

    with _lock:
        return str(word_tokenize(text, format="text")) if text.strip() else ""


def pos_match(tags: Sequence[str], others: Sequence[Sequence[str]]) -> NDArray[np.float64]:
    """For each of `others`, 1 minus the Jensen-Shannon divergence, in bits, from `tags`.

    >>> pos_match(["N", "V"], [["V", "N"], ["N"], ["A"]]).round(3).tolist()
    [1.0, 0.689, 0.0]
    """
    names = sorted(set(tags).union(*others))
    counts = np.array([[row.count(name) for name in names] for row in (tags, *others)], float)
    shares = counts / counts.sum(1, keepdims=True).clip(min=1)
    divergence = (
        _entropy((shares[0] + shares[1:]) / 2) - (_entropy(shares[0]) + _entropy(shares[1:])) / 2
    )
    return np.clip(1 - divergence, 0, 1).round(12)  # So that equal matches tie exactly.


def _entropy(shares: NDArray[np.float64]) -> NDArray[np.float64]:
    bits: NDArray[np.float64] = -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(-1)
    return bits
