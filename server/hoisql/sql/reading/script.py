"""What a statement is, and what it changes for the statements that follow it in a file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from hoisql.database.catalog import Dialect
from hoisql.sql.keywords import QUERIES, STATEMENTS
from hoisql.sql.masking import mask
from hoisql.sql.problems import Edit, Span, apply_edits

_WORD = re.compile(r"[\w$]+")
_PART = r"(?:'+|[\w$]+)"
_NAME = rf"(?:{_PART}\s*\.\s*)*(?P<name>{_PART})"
_DEFINITIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:table|view|function|macro|aggregate|type|domain|sequence|schema|database)\s+"
        rf"(?:if\s+(?:not\s+)?exists\s+)?(?:only\s+)?{_NAME}",
        rf"\b(?:to|into|rename(?:\s+(?:to|as))?)\s+(?:(?:temp|temporary|unlogged|table)\s+)*{_NAME}",
    )
]
_ATTACHED = re.compile(rf"\bas\s+{_NAME}", re.IGNORECASE)
_MOVE = re.compile(
    r"(?:use|set\s+(?:(?:local|session)\s+)?(?:search_path|schema))\b\s*(?:=|to\b)?", re.IGNORECASE
)
_UNSEEN = re.compile(r"do|call|load|import|source|create\s+extension", re.IGNORECASE)
_WRITE = re.compile(
    r"\b(?:(?:insert|replace|merge)\s+(?:\w+\s+){0,2}into|delete\s+from|truncate\s+table"
    r"|update\s+(?:\S+\s+){1,4}set|(?:create|alter|drop)\s+(?:\w+\s+){0,3}(?:table|view|index)"
    r"|into\s+\S+\s+(?:from|values|select)|into\s+(?:outfile|dumpfile))\b"
    r"|\)\s*(?:insert|update|delete|merge)\b",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(r"\{\{\s*[^\W\d]|\{%|\$\{")
_PARAMETER = re.compile(
    r"\?\d*|(?<![\w:\]')]):[\w']+|(?<![\w$])\$\w+|(?<![\w@])@\w+|%(?:\(\w+\))?s\b|\{\w*\}"
)
_BEFORE_A_VALUE = re.compile(
    r"(?:[=<>,(+*/|-]|\b(?:like|between|and|limit|offset|then|else))\s*\Z", re.IGNORECASE
)


@dataclass(frozen=True)
class Outline:
    verb: str
    """Its first word in capitals, or else its first character."""
    words: frozenset[str]
    """In lower case, quoted ones included."""
    depth: int
    writes: bool
    """It may do more than read. Unlike the check before running, this one takes broken SQL."""
    templated: bool
    parameters: tuple[Span, ...]
    odd_parameter: int | None
    """Where the first one is that may stand for a list, a name or a clause, and not a value."""
    defines: frozenset[str]
    """The words in the names of what it creates, alters or renames."""
    moves_to: str | None
    """The schema in which names are looked up from here on: empty if there is no telling."""

    def with_stand_ins(self, text: str) -> str:
        """Each parameter as a run of zeros, which any parser takes and which moves no offset."""
        return apply_edits(
            text, (Edit(a, b, "0" * (b - a)) for a, b in self.parameters if b <= len(text))
        )


def outline(text: str, dialect: Dialect) -> Outline:
    """
    >>> outline('CREATE TEMP TABLE "Top" (id int)', "sqlite").defines
    frozenset({'top'})
    """
    code = mask(text, dialect).code
    first = re.search(r"\w+|\S", code)
    verb = first[0].upper() if first else ""
    writes = verb in STATEMENTS - QUERIES or bool(_WRITE.search(code))
    steps = (1 if parenthesis == "(" else -1 for parenthesis in re.findall(r"[()]", code))
    is_variable = "@" if dialect == "mysql" else ()
    parameters = [p.span() for p in _PARAMETER.finditer(code) if not p[0].startswith(is_variable)]
    odd = (at for at, _ in parameters if not _BEFORE_A_VALUE.search(code, max(0, at - 40), at))
    return Outline(
        verb=verb,
        words=frozenset(_WORD.findall(text.lower())),
        depth=max(accumulate(steps), default=0),
        writes=writes,
        templated=bool(_TEMPLATE.search(text)),
        parameters=tuple(parameters),
        odd_parameter=next(odd, None),
        defines=_defined(text, code, verb) if writes else frozenset(),
        moves_to=_destination(text, code),
    )


def _defined(text: str, code: str, verb: str) -> frozenset[str]:
    if verb == "ATTACH" and not _ATTACHED.search(code):
        return frozenset(_WORD.findall(text.lower()))  # DuckDB names it after its file.
    patterns = {"ATTACH": [_ATTACHED], "CREATE": _DEFINITIONS[:1]}.get(verb, _DEFINITIONS)
    if verb not in ("ATTACH", "CREATE", "ALTER", "RENAME", "SELECT", "WITH"):
        return frozenset()
    spans = (found.span("name") for pattern in patterns for found in pattern.finditer(code))
    return frozenset(word for a, b in spans for word in _WORD.findall(text[a:b].lower()))


def _destination(text: str, code: str) -> str | None:
    if move := _MOVE.match(code):
        names = _WORD.findall(text, move.end())
        return names[0].lower() if len(names) == 1 else ""
    unseen = _UNSEEN.match(code)
    return "" if unseen and not code[unseen.end() : unseen.end() + 1].isalnum() else None


class Earlier(NamedTuple):
    """What the file has done before a statement, which the database has not seen yet."""

    defined: frozenset[str] = frozenset()
    adrift: bool = False
    """Names may now mean anything: it moved to another schema, or ran code that we cannot read."""

    def hides(self, name: str) -> bool:
        return self.adrift or self.defined.issuperset(_WORD.findall(name.lower()) or [name])


def contexts(script: Iterable[Outline], start: Earlier, home: frozenset[str]) -> Iterator[Earlier]:
    """For each statement, only what bears on it, so that a change elsewhere keeps its problems.

    `home` has the schemas whose tables go by their bare names.
    """
    defined, plain = set(start.defined), Earlier(adrift=start.adrift)
    for statement in script:
        yield Earlier(statement.words & defined, plain.adrift) if defined else plain
        defined |= statement.defines
        if statement.moves_to is not None and statement.moves_to not in home:
            plain = Earlier(adrift=True)
