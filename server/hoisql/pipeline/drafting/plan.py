"""What a simple question asks for, in the schema's own names."""

from dataclasses import dataclass, field


class Unclear(Exception):
    """The rules do not cover the question, or it has more than one reading."""


@dataclass(frozen=True)
class Term:
    """A table's rows or one of its columns, maybe under an aggregate."""

    table: str
    column: str | None = None
    aggregate: str | None = None


@dataclass(frozen=True)
class Condition:
    term: Term
    test: str
    """SQL in which `{}` stands for the term."""


@dataclass
class Plan:
    tables: list[str] = field(default_factory=list)
    """Those that the question names, in its order."""
    outputs: list[Term] = field(default_factory=list)
    filters: list[list[Condition]] = field(default_factory=list)
    """The readings of each, best first."""
    share_of: int | None = None
    """The filter whose rows are wanted as a percentage of all."""
    lacking: str | None = None
    """The table in which a wanted row has no partner."""
    group: Term | None = None
    having: Condition | None = None
    order: Term | None = None
    descending: bool = False
    limit: str | None = None
    distinct: bool = False
    decimals: str | None = None
