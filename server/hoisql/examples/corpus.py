"""A fixed list of examples, and what the strategies need to know about each."""

from collections.abc import Iterable
from importlib.metadata import version

import numpy as np
from numpy.typing import NDArray

from hoisql.examples.example import Example, database_key
from hoisql.examples.lessons import Lessons, stored_lessons
from hoisql.examples.shipped import shipped_vectors
from hoisql.index.vectors import stored_results, stored_vectors
from hoisql.messages import tr
from hoisql.paths import cache_dir
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder, Vectors
from hoisql.text.tagging import pos_tags


class Corpus:
    """Each kind of knowledge is read or worked out when a strategy first asks for it."""

    def __init__(self, examples: Iterable[Example], encoder: Encoder) -> None:
        self.examples = tuple(examples)
        self.encoder = encoder
        self.folder = cache_dir() / "examples"
        self._databases: dict[str, list[int]] = {}
        for row, example in enumerate(self.examples):
            if example.origin != "starter" and example.database:
                self._databases.setdefault(database_key(example.database), []).append(row)
        self._vectors: Vectors | None = None
        self._tags: list[list[str]] | None = None
        self._lessons: Lessons | None = None

    def on_database(self, *names: str) -> NDArray[np.bool_]:
        """Which examples the team wrote for one of these databases."""
        found = np.zeros(len(self.examples), bool)
        for name in names:
            found[self._databases.get(database_key(name), [])] = True
        return found

    def vectors(self, task: Task) -> Vectors:
        if self._vectors is None:
            questions, known = self._questions(), shipped_vectors(self.encoder.name)
            if rest := [question for question in questions if question not in known]:
                stored = stored_vectors(rest, self.encoder, self.folder, task)
                known = known | dict(zip(rest, stored, strict=True))
            self._vectors = np.stack([known[question] for question in questions])
        return self._vectors

    def cosines(self, question: str, task: Task) -> Vectors:
        """From a question to every example."""
        self.encoder.load(task)
        return self.vectors(task) @ self.encoder.encode_one(question)

    def tags(self, task: Task) -> list[list[str]]:
        if self._tags is None:
            tagged = stored_results(
                self._questions(),
                lambda step: (" ".join(pos_tags(question)).encode() for question in step),
                self.folder / f"tags-{version('underthesea')}.db",
                task,
                lambda count: tr("examples.tagging", count=count),
            )
            self._tags = [tags.decode().split() for tags in tagged]
        return self._tags

    def lessons(self, task: Task) -> Lessons:
        if self._lessons is None:
            self._lessons = stored_lessons(self.examples, self.folder, task)
        return self._lessons

    def _questions(self) -> list[str]:
        return [example.question for example in self.examples]
