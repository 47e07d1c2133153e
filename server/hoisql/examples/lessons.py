"""What `vir2-plus` learns from a pool. It is worked out once, and read from disk after that."""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields, replace
from functools import cached_property
from itertools import islice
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


Pair = tuple[str, str]


@dataclass(frozen=True)
class Lessons:
    predictor: ShapePredictor
    words: WordIndex
    shape_of: NDArray[np.intp]
    """For each of the predictor's outlines, a number that it shares with those of its shape."""
    outline_of: NDArray[np.intp]
    """For each example, which of the predictor's outlines its query has."""
    rows: NDArray[np.intp]
    """For each example, its place in `words`."""

    @cached_property
    def shapes(self) -> NDArray[np.intp]:
        """For each example."""
        return self.shape_of[self.outline_of]

    @cached_property
    def members(self) -> list[NDArray[np.intp]]:
        """For each shape, its examples."""
        ends = np.bincount(self.shapes).cumsum()
        return np.split(np.argsort(self.shapes, kind="stable"), ends[:-1])

    def shared_words(self, question: str) -> NDArray[np.float64]:
        """For each example, from 0 to 1."""
        return self.words.similarity(question)[self.rows]


def stored_lessons(examples: Sequence[Example], folder: Path, task: Task) -> Lessons:
    """The starter pool always teaches too: five examples cannot tell what "per month" needs."""
    starter = [(asked, e.sql) for e in starter_examples() for asked in (e.vi, e.en)]
    own = [(example.question, example.sql) for example in examples]
    places = {pair: place for place, pair in enumerate(dict.fromkeys(starter + own))}
    taught = _stored(list(places), folder / "lessons.db", task)
    rows = np.array([places[pair] for pair in own], np.intp)
    return replace(taught, outline_of=taught.outline_of[rows], rows=rows)


def learn(pairs: Sequence[Pair], task: Task) -> Lessons:
    task.report(tr("examples.learning"))
    outline_by_sql = {sql: outline(sql) for sql in dict.fromkeys(sql for _, sql in pairs)}
    outlines = {parts: n for n, parts in enumerate(dict.fromkeys(outline_by_sql.values()))}
    wordings = [wording_features(question) for question, _ in pairs]
    labels = [outlines[outline_by_sql[sql]] for _, sql in pairs]
    return Lessons(
        fit_predictor(wordings, labels, list(outlines), task),
        WordIndex.build([question for question, _ in pairs]),
        np.unique([" ".join(shape(parts)) for parts in outlines], return_inverse=True)[1],
        np.array(labels),
        np.arange(len(pairs)),
    )


def _stored(pairs: list[Pair], path: Path, task: Task) -> Lessons:
    key = _key(pairs)
    with open_cache(path, _SCHEMA) as store:
        found = store.execute("SELECT arrays FROM lessons WHERE key = ?", [key]).fetchone()
    if found:
        return _unpack(found[0])
    lessons = learn(pairs, task)
    with open_cache(path, _SCHEMA) as store:
        store.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", [key, _pack(lessons)])
        store.execute(
            "DELETE FROM lessons WHERE rowid <= (SELECT max(rowid) FROM lessons) - ?", [_POOLS_KEPT]
        )
    return lessons


def _key(pairs: list[Pair]) -> str:
    """Covers the code that learns, so that no release reads what another has stored."""
    digest = hashlib.sha256(json.dumps(pairs).encode())
    for pattern in ("lessons.py", "terms.py", "shapes/*.*"):
        for source in sorted(_HERE.glob(pattern)):
            digest.update(source.read_bytes())
    return digest.hexdigest()


def _pack(lessons: Lessons) -> bytes:
    predictor, words, *rest = astuple(lessons)
    packed = io.BytesIO()
    np.savez(packed, *predictor, *words, *rest)
    return packed.getvalue()


def _unpack(packed: bytes) -> Lessons:
    arrays = iter(np.load(io.BytesIO(packed), allow_pickle=False).values())
    predictor = ShapePredictor(*islice(arrays, len(fields(ShapePredictor))))
    return Lessons(predictor, WordIndex(*islice(arrays, len(fields(WordIndex)))), *arrays)
