"""What the comments of a script say to HoiSQL: questions, and the choice of a database."""

import re
from dataclasses import dataclass

from hoisql.database.catalog import Dialect
from hoisql.sql.masking import mask

_SPACES = r"[^\S\r\n]*"  # Text pasted from a web page or a chat has no-break spaces.
QUESTION_MARK = re.compile(rf"--{_SPACES}\?")

_DIRECTIVE = re.compile(rf"--{_SPACES}@db\b([^\r\n]*)", re.IGNORECASE)
_NEXT_LINE = re.compile(rf"(?:\r\n?|\n){_SPACES}")


@dataclass(frozen=True)
class Question:
    start: int
    end: int
    text: str
    marked: bool
    """It opens with `-- ?`. Any other comment is a question only when the user says so."""


@dataclass(frozen=True)
class Directive:
    start: int
    end: int
    name: str


def find_questions(text: str, dialect: Dialect) -> list[Question]:
    """Every run of `--` comment lines. A `-- ?` starts a new one, and `-- @db` belongs to none.

    >>> find_questions("-- ? top customers\\n-- in 2024\\nSELECT 1", "sqlite")
    [Question(start=0, end=29, text='top customers in 2024', marked=True)]
    """
    runs: list[list[tuple[int, int]]] = []
    for start, end in mask(text, dialect).line_comments:
        if _DIRECTIVE.match(text, start):
            continue
        goes_on = runs and _NEXT_LINE.fullmatch(text, runs[-1][-1][1], start)
        if goes_on and not QUESTION_MARK.match(text, start):
            runs[-1].append((start, end))
        else:
            runs.append([(start, end)])
    return [_question(text, lines) for lines in runs]


def database_directive(text: str) -> Directive | None:
    """The first `-- @db name`. It is read before the dialect is known.

    >>> database_directive("-- @db shop\\nSELECT 1")
    Directive(start=0, end=11, name='shop')
    """
    if not _DIRECTIVE.search(text):
        return None
    for start, end in mask(text, "sqlite").line_comments:
        if match := _DIRECTIVE.match(text, start):
            return Directive(start, end, match[1].strip().removesuffix(";").rstrip())
    return None


def _question(text: str, lines: list[tuple[int, int]]) -> Question:
    start, end = lines[0][0], lines[-1][1]
    mark = QUESTION_MARK.match(text, start)
    words = " ".join(text[a:b].strip("- \t") for a, b in lines).lstrip()
    return Question(start, end, " ".join(words.removeprefix("?").split()), marked=bool(mark))
