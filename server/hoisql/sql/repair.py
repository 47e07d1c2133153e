"""Applies one fix after another to a statement, and backs out of a guess that leads nowhere."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hoisql.sql.problems import Fix, Problem, Repaired, apply_edits

_MAX_STEPS = 100
_MAX_DETOURS = 12
_GUESSES = 3


@dataclass
class Search:
    check: Callable[[str], list[Problem]]
    writes: Callable[[str], bool]
    guess: bool
    _seen: set[str] = field(default_factory=set)
    _detours: int = 0

    def repair(self, text: str) -> Repaired:
        return Repaired(text, ()) if self.writes(text) else self._from(Repaired(text, ()))[0]

    def _from(self, state: Repaired) -> tuple[Repaired, bool]:
        """The best text that it can reach, and whether that is free of errors."""
        self._seen.add(state.text)
        problems = self.check(state.text)
        valid = all(problem.severity != "error" for problem in problems)
        first = None
        for fix in self._choices(problems, valid):
            text = apply_edits(state.text, fix.edits)
            if text in self._seen or self.writes(text):
                continue
            self._detours += first is not None
            if len(self._seen) > _MAX_STEPS or (first and self._detours > _MAX_DETOURS):
                break
            reached, mended = self._from(Repaired(text, (*state.applied, fix)))
            if mended:
                return reached, True
            first = first or reached
            if fix.safe and not valid:
                break
        return (state if valid else first or state), valid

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
