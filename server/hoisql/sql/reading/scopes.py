"""The queries of a statement, the sources that each reads, and the columns that it uses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from sqlglot import exp

from hoisql.database.catalog import Column, Table


@dataclass(eq=False)
class Source:
    """A table, subquery or function in a FROM clause."""

    node: exp.Expr
    label: exp.Identifier | None
    """What its columns are qualified with: its alias, or else its name."""
    table: Table | None = None
    columns: dict[str, str] = field(default_factory=dict)
    """By `Names.key`, their spelling."""
    complete: bool = False
    """It has no columns but those."""
    inner: "Scope | None" = None
    """The query that it reads from."""
    missing: bool = False
    """It is written as a table, and there is no such table."""

    @property
    def name(self) -> str:
        return self.label.name if self.label else ""

    @property
    def join(self) -> exp.Join | None:
        return self.node.parent if isinstance(self.node.parent, exp.Join) else None


@dataclass(eq=False)
class Scope:
    """One SELECT, or the head of an INSERT, UPDATE or DELETE."""

    node: exp.Expr
    outer: "Scope | None"
    sources: list[Source] = field(default_factory=list)
    references: list["Reference"] = field(default_factory=list)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    @property
    def visible(self) -> list[Source]:
        """Its own sources, then those of the queries around it."""
        return [source for scope in self.outwards() for source in scope.sources]

    def aliased(self, name: str) -> exp.Expr | None:
        """The output that has this alias."""
        return self._aliases.get(name.lower())

    @cached_property
    def _aliases(self) -> dict[str, exp.Expr]:
        outputs = reversed(self.node.expressions)
        return {o.alias.lower(): o.this for o in outputs if isinstance(o, exp.Alias)}


@dataclass(eq=False)
class Reference:
    """A column, where it is used."""

    node: exp.Column
    scope: Scope
    clause: str
    """sqlglot's name for the clause, or `on`."""
    qualifier: Source | None
    sources: list[Source]
    """Those that have it: none if it is unknown, several if it is ambiguous."""
    doubtful: bool
    """It may be valid all the same, in a way that only the engine knows."""

    @property
    def source(self) -> Source | None:
        return self.sources[0] if len(self.sources) == 1 else None

    @property
    def table(self) -> Table | None:
        return self.source.table if self.source else None

    @property
    def column(self) -> Column | None:
        return self.table.column(self.node.name) if self.table else None

    @property
    def output(self) -> exp.Expr | None:
        """The output whose alias it may be."""
        output = None if self.node.table else self.scope.aliased(self.node.name)
        return (
            None
            if self.clause == "expressions" and output and self.node in output.walk()
            else output
        )

    @property
    def usable_sources(self) -> list[Source]:
        """An ON sees only what has been joined so far."""
        sources = self.scope.sources
        join = self.node.find_ancestor(exp.Join) if self.clause == "on" else None
        return sources[
            : next((at + 1 for at, s in enumerate(sources) if join and s.join is join), None)
        ]
