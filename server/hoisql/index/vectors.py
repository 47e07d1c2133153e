"""Embeddings on disk, so that a text is encoded once."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hoisql.stores import open_cache
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder, Vectors

_SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB NOT NULL)"


def stored_vectors(texts: Sequence[str], encoder: Encoder, folder: Path, task: Task) -> Vectors:
    """One row for each text. Only those not yet stored in `folder` reach the encoder."""
    if not texts:
        return encoder.encode([], task)
    path = folder / f"vectors-{hashlib.sha256(encoder.name.encode()).hexdigest()[:12]}.db"
    with open_cache(path, _SCHEMA) as store:
        query = "SELECT text, vector FROM vectors WHERE text IN (SELECT value FROM json_each(?))"
        known: dict[str, bytes] = dict(store.execute(query, [json.dumps(list(texts))]))
    if missing := [text for text in dict.fromkeys(texts) if text not in known]:
        encoded = dict(zip(missing, map(bytes, encoder.encode(missing, task)), strict=True))
        with open_cache(path, _SCHEMA) as store:
            store.conn.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", encoded.items())
        known |= encoded
    joined = b"".join(known[text] for text in texts)
    return np.frombuffer(joined, np.float32).reshape(len(texts), -1)
