"""What a check finds, and the edits that mend it. Offsets count characters; `end` is exclusive."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

Severity = Literal["error", "warning"]
Span = tuple[int, int]

WRONG_ENTITIES = frozenset({"unknown-value", "value-in-other-column"})
"""The codes of the warnings about a literal that its column does not hold."""


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Fix:
    title: str
    edits: tuple[Edit, ...]
    safe: bool = False
    """It is the only reading of the text. Any other fix is a guess."""

    def shifted(self, offset: int) -> "Fix":
        moved = [Edit(e.start + offset, e.end + offset, e.text) for e in self.edits]
        return Fix(self.title, tuple(moved), self.safe)


@dataclass(frozen=True)
class Problem:
    start: int
    end: int
    severity: Severity
    """An error is what the engine would reject. A warning is for a query that runs."""
    message: str
    fixes: tuple[Fix, ...] = ()
    """Best first."""
    code: str = ""
    """The kind of fault, such as `unknown-column`: the same in every language."""

    def shifted(self, offset: int) -> "Problem":
        fixes = tuple(fix.shifted(offset) for fix in self.fixes)
        return replace(self, start=self.start + offset, end=self.end + offset, fixes=fixes)

    def before(self, edits: list[Edit]) -> "Problem | None":
        """Where it lay before these sorted edits were made. None if they wrote its text."""
        place = _before(self.start, self.end, edits)
        fixes = []
        for fix in self.fixes:
            places = [(_before(e.start, e.end, edits), e.text) for e in fix.edits]
            moved = tuple(Edit(*span, text) for span, text in places if span)
            if len(moved) == len(places):
                fixes.append(replace(fix, edits=moved))
        return place and replace(self, start=place[0], end=place[1], fixes=tuple(fixes))


@dataclass(frozen=True)
class Repaired:
    text: str
    applied: tuple[Fix, ...]
    """In order. Each one's edits refer to the text as it was then, so only titles are for show."""


def error(code: str, span: Span, message: str, *fixes: Fix) -> Problem:
    return Problem(*span, "error", message, fixes, code)


def warning(code: str, span: Span, message: str, *fixes: Fix) -> Problem:
    return Problem(*span, "warning", message, fixes, code)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap. Insertions at one offset keep their order.

    >>> apply_edits("SELECT nme FROM t", [Edit(17, 17, ";"), Edit(7, 10, "name")])
    'SELECT name FROM t;'
    """
    pieces = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join(pieces) + text[done:]


def _before(start: int, end: int, edits: list[Edit]) -> Span | None:
    for edit in edits:
        if end <= edit.start:
            break
        if start < edit.start + len(edit.text):
            return None
        growth = len(edit.text) - (edit.end - edit.start)
        start, end = start - growth, end - growth
    return start, end
