"""Applies one fix after another to a statement, and backs out of a guess that leads nowhere."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hoisql.sql.problems import Fix, Problem, Repaired, apply_edits

_MAX_STEPS = 100
_MAX_CHARACTERS_READ = 300_000
_MAX_DETOURS = 12
_GUESSES = 3


@dataclass(frozen=True)
class _Outcome:
    repaired: Repaired
    errors: frozenset[str]
    """The codes of those that are left."""


@dataclass
class Search:
    check: Callable[[str], list[Problem]]
    writes: Callable[[str], bool]
    guess: bool
    _seen: set[str] = field(default_factory=set)
    _detours: int = 0

    def repair(self, text: str) -> Repaired:
        start = Repaired(text, ())
        return start if self.writes(text) else self._from(start).repaired

    def _from(self, state: Repaired) -> _Outcome:
        self._seen.add(state.text)
        problems = self.check(state.text)
        here = _Outcome(state, frozenset(p.code for p in problems if p.severity == "error"))
        partial, tried = None, False
        for fixes in self._moves(problems, valid=not here.errors):
            text = apply_edits(state.text, (edit for fix in fixes for edit in fix.edits))
            if text in self._seen or self.writes(text):
                continue
            self._detours += tried
            if self._is_spent(text) or (tried and self._detours > _MAX_DETOURS):
                break
            reached, tried = self._from(Repaired(text, (*state.applied, *fixes))), True
            if not reached.errors or (fixes[0].safe and here.errors):
                return reached
            # A guess may mend one error of two, but not leave a valid or a readable text worse.
            if here.errors and "syntax" not in reached.errors:
                partial = partial or reached
        return partial or here

    def _is_spent(self, text: str) -> bool:
        return len(self._seen) > min(_MAX_STEPS, _MAX_CHARACTERS_READ / (len(text) + 1))

    def _moves(self, problems: list[Problem], valid: bool) -> list[list[Fix]]:
        """Errors before warnings, and what is safe before any guess."""
        errors = [problem for problem in problems if problem.severity == "error"]
        pressing = errors if self.guess and not valid else problems
        safe = [p for p in pressing if p.fixes and p.fixes[0].safe]
        moves = [_alike(safe)] if safe else []
        if not self.guess:
            return moves
        if valid:  # A warning's second fix is no better for the first one's having failed.
            return moves + [[problem.fixes[0]] for problem in problems if problem.fixes]
        return moves + [[fix] for fix in next((p.fixes[:_GUESSES] for p in errors if p.fixes), ())]


def _alike(problems: list[Problem]) -> list[Fix]:
    """The first one's fix, with others of its kind if each is one edit. From right to left."""
    first = problems[0]
    if len(first.fixes[0].edits) > 1:
        return [first.fixes[0]]
    single = (p.fixes[0] for p in problems if p.code == first.code and len(p.fixes[0].edits) == 1)
    fixes: list[Fix] = []
    for fix in sorted(single, key=lambda fix: -fix.edits[0].start):
        if not fixes or fix.edits[0].end <= fixes[-1].edits[0].start:
            fixes.append(fix)
    return fixes
