"""What the engine says of a statement, and where in the text it is pointing."""

import re
from dataclasses import dataclass

from hoisql.database import Database
from hoisql.database.errors import TimedOut, Unreachable
from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.sql.problems import Problem, Span, error
from hoisql.sql.tokens import Token

_SYNTAX = re.compile(
    r"syntax error|SQL syntax|unrecognized token|incomplete input|unterminated"
    r"|mismatched input|parser error|should come after|one statement",
    re.IGNORECASE,
)
_ABSENT = re.compile(
    r"no such|(?:not|n't) exist|unknown|not found|cannot be resolved|not have a column"
    r"|has no column|not registered|FROM-clause|ambiguous",
    re.IGNORECASE,
)
_AT_THE_END = re.compile(r"incomplete input|end of input|near '' at|<EOF>")
_CITED = re.compile(r"\"([^\"]+)\"|'([^']+)|: (\S+)|(\w+)\(")
_ABOUT_VALUES = re.compile(r"operator|function.*\(|[\"'. ]0", re.IGNORECASE)
_MAX_PROBES = 12


@dataclass(frozen=True)
class Verdict:
    """Neither accepted nor with a reason when the engine was not asked."""

    accepted: bool = False
    reason: str = ""
    offset: int | None = None
    unreachable: bool = False
    well_formed: bool = False
    """It objects only to what it cannot know, such as a table that the file has yet to make."""

    @property
    def is_syntax(self) -> bool:
        return bool(_SYNTAX.search(self.reason))

    def blames(self, name: str) -> bool:
        """The engine says that it cannot find `name`, or cannot tell which one is meant."""
        cited = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.reason, re.IGNORECASE)
        return bool(cited and _ABSENT.search(self.reason))

    @property
    def is_about_a_name(self) -> bool:
        """Of a table or a column, so that no value or type in the statement can have caused it."""
        return bool(_ABSENT.search(self.reason)) and not _ABOUT_VALUES.search(self.reason)


def ask_engine(database: Database, text: str) -> Verdict:
    try:
        rejection = database.validate(text)
    except HoiSQLError as failure:
        return Verdict(unreachable=isinstance(failure, Unreachable | TimedOut))
    if rejection is None:
        return Verdict(accepted=True)
    if isinstance(rejection, TimedOut):
        return Verdict(unreachable=True)
    # The lines after the first are hints, which name other columns.
    return Verdict(reason=rejection.reason.strip().partition("\n")[0], offset=rejection.offset)


def as_problem(verdict: Verdict, text: str, tokens: list[Token], database: Database) -> Problem:
    """The engine's own words, on the token that they are about."""
    code = "syntax" if verdict.is_syntax else "rejected"
    place = _place(verdict, text, tokens, database)
    return error(code, place, tr("checks.rejected", reason=verdict.reason))


def _place(verdict: Verdict, text: str, tokens: list[Token], database: Database) -> Span:
    tokens = tokens[:-1] if len(tokens) > 1 and tokens[-1].key == ";" else tokens
    if _AT_THE_END.search(verdict.reason):
        return tokens[-1].span
    if (offset := verdict.offset) is not None:
        return next((token for token in tokens if token.end > offset), tokens[-1]).span
    for cited in _CITED.finditer(verdict.reason):
        words = cited[cited.lastindex or 0]
        if verdict.is_syntax:
            suspects = [token for token in tokens if text.startswith(words, token.start)]
            if suspects:
                return _first_to_fail(suspects, verdict, text, database).span
        name = words.rpartition(".")[2].removesuffix("()").upper()
        if named := next((token for token in tokens if token.key.strip('"`[]') == name), None):
            return named.span
    return tokens[0].span


def _first_to_fail(suspects: list[Token], verdict: Verdict, text: str, database: Database) -> Token:
    """SQLite cites a token but not its place. The text up to the culprit fails the same way."""
    for token in suspects[:-1][:_MAX_PROBES]:
        if ask_engine(database, text[: token.end]).reason == verdict.reason:
            return token
    return suspects[-1]
