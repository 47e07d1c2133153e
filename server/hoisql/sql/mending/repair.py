"""Applies one fix after another to a statement, and backs out of a guess that leads nowhere."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hoisql.sql.problems import Fix, Problem, Repaired, apply_edits

_MAX_STEPS = 100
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
        for fix in self._choices(problems, valid=not here.errors):
            text = apply_edits(state.text, fix.edits)
            if text in self._seen or self.writes(text):
                continue
            self._detours += tried
            if len(self._seen) > _MAX_STEPS or (tried and self._detours > _MAX_DETOURS):
                break
            reached, tried = self._from(Repaired(text, (*state.applied, fix))), True
            if not reached.errors or (fix.safe and here.errors):
                return reached
            # A guess may mend one error of two, but not leave a valid or a readable text worse.
            if here.errors and "syntax" not in reached.errors:
                partial = partial or reached
        return partial or here

    def _choices(self, problems: list[Problem], valid: bool) -> list[Fix]:
        """Errors before warnings, and what is safe before any guess."""
        errors = [problem for problem in problems if problem.severity == "error"]
        pressing = errors if self.guess and not valid else problems
        safe = [p.fixes[0] for p in pressing if p.fixes and p.fixes[0].safe]
        if not self.guess:
            return safe
        if valid:  # A warning's second fix is no better for the first one's having failed.
            return [problem.fixes[0] for problem in problems if problem.fixes]
        return safe + next((list(p.fixes[:_GUESSES]) for p in errors if p.fixes), [])
