"""Finds the problems of one statement."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from string import ascii_letters

from hoisql.config.limits import MAX_CHECKED_STATEMENT, MAX_NESTING
from hoisql.database import Database
from hoisql.index.values import ValueIndex
from hoisql.messages import tr
from hoisql.sql import faults
from hoisql.sql.keywords import CHANGES, QUERIES, STATEMENTS
from hoisql.sql.naming.directory import Directory
from hoisql.sql.problems import Problem, apply_edits, warning
from hoisql.sql.reading.query import Query
from hoisql.sql.reading.script import Earlier, Outline, outline
from hoisql.sql.reading.verdict import Verdict, as_problem, ask_engine

MAX_PROBLEMS = 50
_MAX_LOOKS_PAST = 4

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Analysis:
    problems: tuple[Problem, ...]
    """In the order in which to repair them."""
    provisional: bool = False
    """The engine could not be reached, and may know better later."""
    rests_on_values: bool = False
    """Another state of the value index may give other problems."""


@dataclass(frozen=True)
class Analyser:
    database: Database
    directory: Directory
    index: ValueIndex

    def analyse(
        self, text: str, shape: Outline, earlier: Earlier, looks_past: int = _MAX_LOOKS_PAST
    ) -> Analysis:
        if len(text) > MAX_CHECKED_STATEMENT:
            return _refusal(text, tr("checks.too_long", limit=MAX_CHECKED_STATEMENT))
        if shape.templated or not shape.verb:
            return Analysis(())
        if shape.depth > MAX_NESTING:
            return _refusal(text, tr("checks.too_deep", limit=MAX_NESTING))
        verdict = self._verdict(text, shape, earlier)
        connection = self.database.connection
        sees_all = not (connection.include or connection.exclude)
        query = Query(text, shape, earlier, verdict, self.directory, self.index, sees_all)
        problems = self._problems(query, looks_past)
        if shape.writes:
            problems = [_never_safe(problem) for problem in problems]
        return Analysis(tuple(problems), verdict.unreachable, query.rests_on_values)

    def _verdict(self, text: str, shape: Outline, earlier: Earlier) -> Verdict:
        verdict = ask_engine(self.database, text)
        if shape.parameters and not verdict.accepted:
            text = shape.with_stand_ins(text)
            verdict = ask_engine(self.database, text)
            if verdict.reason and not self._holds_for_any_parameters(verdict, text, shape):
                return Verdict(well_formed=True)
        # The engine has not run the rest of the file, so it can speak only of the syntax.
        defines = shape.verb in STATEMENTS - QUERIES - CHANGES
        if earlier.adrift or earlier.defined or defines:
            return (
                Verdict(well_formed=True) if verdict.reason and not verdict.is_syntax else verdict
            )
        return verdict

    def _holds_for_any_parameters(self, verdict: Verdict, text: str, shape: Outline) -> bool:
        if not verdict.is_syntax:
            return verdict.is_about_a_name
        if shape.odd_parameter is None:
            return True
        # It does if the text already fails in the same way a word before that parameter.
        head = text[: shape.odd_parameter].rstrip().rstrip(ascii_letters)
        return ask_engine(self.database, head) == verdict

    def _problems(self, query: Query, looks_past: int) -> list[Problem]:
        verdict = query.verdict
        if verdict.accepted:
            return _found(query, faults.WARNINGS)
        for fault in faults.SYNTAX:
            if slips := _found(query, [fault]):
                return slips + (self._beyond(query, slips, looks_past - 1) if looks_past else [])
        errors = _found(query, faults.ERRORS)
        if verdict.reason and (verdict.is_syntax or not errors):
            rejection = as_problem(verdict, query.text, query.tokens, self.database)
            if not any(_overlap(rejection, problem) for problem in errors):
                errors.append(rejection)
        return errors + _found(query, faults.WARNINGS)

    def _beyond(self, query: Query, slips: list[Problem], looks_past: int) -> list[Problem]:
        """The problems that show once the slips of syntax are mended, in their present places."""
        if not all(slip.fixes and slip.fixes[0].safe for slip in slips):
            return []
        edits = sorted(
            {edit for slip in slips for edit in slip.fixes[0].edits}, key=lambda e: e.start
        )
        if any(a.end > b.start for a, b in pairwise(edits)):
            return []
        text = apply_edits(query.text, edits)
        mended = self.analyse(text, outline(text, query.dialect), query.earlier, looks_past)
        query.rests_on_values |= mended.rests_on_values
        return [moved for problem in mended.problems if (moved := problem.before(edits))]


def _found(query: Query, kinds: Iterable[faults.Fault]) -> list[Problem]:
    problems: list[Problem] = []
    for find in kinds:
        try:
            problems += islice(find(query), MAX_PROBLEMS - len(problems))
        # sqlglot builds trees with parts missing from broken text. The other rules still speak.
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
            _log.debug("%s could not read a statement", find.__module__, exc_info=True)
    return problems


def _overlap(one: Problem, other: Problem) -> bool:
    return one.start < other.end and other.start < one.end


def _never_safe(problem: Problem) -> Problem:
    """Only the user changes a statement that writes."""
    return replace(problem, fixes=tuple(replace(fix, safe=False) for fix in problem.fixes))


def _refusal(text: str, message: str) -> Analysis:
    first_word = len(text[:20].split()[0])
    return Analysis((warning("not-checked", (0, first_word), message),))
