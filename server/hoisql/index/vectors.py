"""Embeddings, and whatever else is slow to work out from a text, on disk."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from hoisql.messages import tr
from hoisql.stores import open_cache
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder, Vectors

_SCHEMA = "CREATE TABLE IF NOT EXISTS results (text TEXT NOT NULL UNIQUE, result BLOB NOT NULL)"
_KNOWN = "SELECT text, result FROM results WHERE text IN (SELECT value FROM json_each(?))"
_STEP = 128


def stored_vectors(texts: Sequence[str], encoder: Encoder, folder: Path, task: Task) -> Vectors:
    """One row for each text. Only those not yet stored in `folder` reach the encoder."""
    if not texts:
        return encoder.encode([], task)
    rows = stored_results(
        texts,
        lambda step: map(bytes, encoder.encode(step, task)),
        folder / f"embeddings-{hashlib.sha256(encoder.name.encode()).hexdigest()[:12]}.db",
        task,
        lambda count: tr("models.embedding", count=count),
    )
    return np.frombuffer(b"".join(rows), np.float32).reshape(len(texts), -1)


def stored_results(
    texts: Sequence[str],
    compute: Callable[[list[str]], Iterable[bytes]],
    path: Path,
    task: Task,
    progress: Callable[[int], str],
) -> list[bytes]:
    """What `compute` gives for each text. It is stored in steps, so cancelling loses little."""
    with open_cache(path, _SCHEMA) as store:
        known: dict[str, bytes] = dict(store.execute(_KNOWN, [json.dumps(list(texts))]))
    missing = [text for text in dict.fromkeys(texts) if text not in known]
    missing.sort(key=len)  # Texts of like length are encoded together.
    for start in range(0, len(missing), _STEP):
        if len(missing) > _STEP:
            task.report(progress(len(missing)), start / len(missing))
        step = missing[start : start + _STEP]
        results = dict(zip(step, compute(step), strict=True))
        with open_cache(path, _SCHEMA) as store:
            store.executemany("INSERT OR IGNORE INTO results VALUES (?, ?)", results.items())
        known |= results
    return [known[text] for text in texts]
