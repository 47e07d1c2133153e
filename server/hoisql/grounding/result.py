"""What a question was found to mean, as plain data."""

from dataclasses import dataclass, field

from hoisql.examples.example import Example
from hoisql.index.matches import ValueMatch
from hoisql.sql.joins import Join


@dataclass(frozen=True)
class Link:
    """Words of the question, at `start:end`, that name a table or, with `column`, a column."""

    mention: str
    start: int
    end: int
    table: str
    column: str | None
    score: float


@dataclass(frozen=True)
class Grounding:
    """Values, tables, columns and examples are best first, even when nothing was pruned."""

    question: str
    values: list[ValueMatch] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    columns: list[tuple[str, str]] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    joins: list[Join] = field(default_factory=list)
    """Every join among the tables; those that connect the best tables come first."""
    table_reasons: dict[str, str] = field(default_factory=dict)
    column_reasons: dict[str, dict[str, str]] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    """In the order of the question. They never overlap."""
    descriptions: dict[str, dict[str, str]] = field(default_factory=dict)
    """By table, then by column. The table's own description is under the empty name."""
    notes: list[str] = field(default_factory=list)
    """The question's numbers and dates made unambiguous, in English, for the model."""
    evidence: list[str] = field(default_factory=list)
    """The caller's evidence, and the entries of the glossary that apply."""
    fits: bool = True
    """False when nothing in the database fits the question."""
    partial_index: bool = False
