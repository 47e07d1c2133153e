"""What `vir2-plus` learns from a pool. It is worked out once, and read from disk after that."""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hoisql.examples.example import Example
from hoisql.examples.shapes.outline import outline, shape
from hoisql.examples.shapes.predictor import ShapePredictor, fit_predictor
from hoisql.examples.shapes.wording import wording_features
from hoisql.examples.starter import starter_examples
from hoisql.examples.terms import WordIndex
from hoisql.messages import tr
from hoisql.stores import open_cache
from hoisql.tasks import Task

_SCHEMA = "CREATE TABLE IF NOT EXISTS lessons (key TEXT NOT NULL UNIQUE, arrays BLOB NOT NULL)"
_POOLS_KEPT = 8
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Lessons:
    predictor: ShapePredictor
    words: WordIndex
    outline_of: NDArray[np.intp]
    """For each example, which of the predictor's outlines its query has."""
    shape_of: NDArray[np.intp]
    """For each outline, a number that it shares with those of the same shape."""


def stored_lessons(examples: Sequence[Example], folder: Path, task: Task) -> Lessons:
    key, path = _key(examples), folder / "lessons.db"
    with open_cache(path, _SCHEMA) as store:
        found = store.execute("SELECT arrays FROM lessons WHERE key = ?", [key]).fetchone()
    if found:
        return _unpack(found[0])
    task.report(tr("examples.learning"))
    lessons = learn(examples, task)
    with open_cache(path, _SCHEMA) as store:
        store.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", [key, _pack(lessons)])
        store.execute(
            "DELETE FROM lessons WHERE rowid <= (SELECT max(rowid) FROM lessons) - ?", [_POOLS_KEPT]
        )
    return lessons


def learn(examples: Sequence[Example], task: Task) -> Lessons:
    """The starter pool always teaches too: five examples cannot tell what "per month" needs."""
    own = [(example.question, example.sql) for example in examples]
    starter = [(asked, e.sql) for e in starter_examples() for asked in (e.vi, e.en)]
    pairs = list(dict.fromkeys(own + starter))
    outline_by_sql = {sql: outline(sql) for sql in dict.fromkeys(sql for _, sql in pairs)}
    outlines = {parts: n for n, parts in enumerate(dict.fromkeys(outline_by_sql.values()))}
    wordings = [wording_features(question) for question, _ in pairs]
    labels = [outlines[outline_by_sql[sql]] for _, sql in pairs]
    return Lessons(
        fit_predictor(wordings, labels, list(outlines), task),
        WordIndex.build([question for question, _ in own]),
        np.array([outlines[outline_by_sql[sql]] for _, sql in own], np.intp),
        np.unique([" ".join(shape(parts)) for parts in outlines], return_inverse=True)[1],
    )


def _key(examples: Sequence[Example]) -> str:
    """Covers the code that learns, so that no release reads what another has stored."""
    digest = hashlib.sha256(json.dumps([(e.question, e.sql) for e in examples]).encode())
    for pattern in ("lessons.py", "terms.py", "shapes/*.*", "starter/*.sql"):
        for source in sorted(_HERE.glob(pattern)):
            digest.update(source.read_bytes())
    return digest.hexdigest()


def _pack(lessons: Lessons) -> bytes:
    arrays = [*vars(lessons.predictor).values(), *vars(lessons.words).values()]
    packed = io.BytesIO()
    np.savez(packed, *arrays, lessons.outline_of, lessons.shape_of)
    return packed.getvalue()


def _unpack(packed: bytes) -> Lessons:
    *predictor, terms, rows, norms, outline_of, shape_of = np.load(io.BytesIO(packed)).values()
    return Lessons(ShapePredictor(*predictor), WordIndex(terms, rows, norms), outline_of, shape_of)
