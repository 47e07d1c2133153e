"""A question with its SQL, and why it was chosen."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from hoisql.messages import tr

Origin = Literal["starter", "saved", "imported"]


@dataclass(frozen=True, slots=True)
class Example:
    question: str
    sql: str
    origin: Origin = "imported"
    database: str = ""
    """The connection that it was saved on, or the schema that it was written for."""
    dialect: str = ""
    """Of `sql`. Empty when unknown: the SQL is then shown as it is on every engine."""
    path: str | None = None
    """The file that holds it. A starter example has none."""
    line: int | None = None
    """Counted from 1."""
    evidence: str = ""
    """The knowledge that BIRD gives with a question."""
    difficulty: str = ""

    # Set by selection. A score is at most 1, and is None if the strategy does not use it.
    similarity: float | None = None
    """Cosine to the question. `vir2-plus` also counts shared words, which need no accents."""
    pos_match: float | None = None
    diversity: float | None = None
    """1 minus the mean cosine to the other chosen examples."""
    shape_match: float | None = None
    """How likely the answer is to have this query's shape."""
    reason: str = ""
    """One sentence for the user."""

    def named_scores(self) -> list[str]:
        scores = {
            tr("explain.similarity"): self.similarity,
            tr("explain.pos_match"): self.pos_match,
            tr("explain.shape_match"): self.shape_match,
            tr("explain.diversity"): self.diversity,
        }
        return [f"{name} {score:.2f}" for name, score in scores.items() if score is not None]


def question_key(question: str) -> str:
    """Equal for two typings of one question. Accents count, since they tell words apart.

    >>> question_key(" Doanh thu  theo THÁNG? ")
    'doanh thu theo tháng'
    """
    return " ".join(unicodedata.normalize("NFC", question).casefold().split()).rstrip(" .?!")


def database_key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()
