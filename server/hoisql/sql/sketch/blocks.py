"""The tables that each SELECT reads and the columns that it gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from hoisql.database.catalog import Catalog, Column, Table
from hoisql.sql.problems import Span
from hoisql.sql.sketch.clauses import TABLE_CLAUSES, Clause, split_blocks
from hoisql.sql.sketch.pieces import CURSOR, Part, Piece, key_at, split_at_commas

# Of one SELECT. These are SQLite's limits, and what lies beyond them is not read.
_MAX_RELATIONS = 64
_MAX_OUTPUTS = 2000

_BEFORE_THE_NAME = frozenset({"LATERAL", "ONLY", "IF", "NOT", "EXISTS"})
_NO_ALIAS = frozenset(
    {"ASOF", "POSITIONAL", "SEMI", "ANTI", "TABLESAMPLE", "INDEXED", "FORCE", "USE", "IGNORE"}
    | {"FOR", "ADD", "DROP", "ALTER", "RENAME", "DEFAULT", "PIVOT", "UNPIVOT"}
)
_ENDS_A_VALUE = frozenset({"", "(", "]", "END", "NULL", "TRUE", "FALSE"})


@dataclass(frozen=True)
class Field:
    """A column of a table or of a query: either where it is stored, or how it is computed."""

    name: str
    table: Table | None = None
    column: Column | None = None
    expression: Span | None = None


@dataclass(frozen=True, eq=False)
class Relation:
    """A table, CTE, subquery or function that a query reads."""

    label: Part | None
    """What qualifies its columns: its alias, or else its name."""
    fields: tuple[Field, ...]
    table: Table | None = None
    clause: Clause | None = None

    @property
    def name(self) -> str:
        return self.label.name if self.label else ""

    def field(self, name: str) -> Field | None:
        """By its exact name, or else in any letter case."""
        return self._fields.get(name) or self._fields.get(name.lower())

    @cached_property
    def _fields(self) -> dict[str, Field]:
        return {f.name.lower(): f for f in self.fields} | {f.name: f for f in self.fields}


Ctes = Mapping[str, Relation]
"""By name in lower case."""


@dataclass(eq=False)
class Block:
    """One SELECT, INSERT, UPDATE or DELETE."""

    clauses: list[Clause]
    outer: "Block | None"
    ctes: Ctes
    relations: list[Relation] = field(default_factory=list)

    def outwards(self) -> Iterator["Block"]:
        block: Block | None = self
        while block:
            yield block
            block = block.outer

    def relation(self, name: str) -> Relation | None:
        visible = (relation for block in self.outwards() for relation in block.relations)
        return next((found for found in visible if found.name.lower() == name.lower()), None)

    def fields_named(self, piece: Piece) -> list[Field]:
        """Several if the name is ambiguous."""
        if piece.qualifier:
            levels = [[relation] for relation in [self.relation(piece.qualifier)] if relation]
        else:
            levels = [block.relations for block in self.outwards()]
        found = ([f for r in level if (f := r.field(piece.name))] for level in levels)
        return next(filter(None, found), [])

    def select_list(self) -> list[list[Piece]]:
        select = next((clause for clause in self.clauses if clause.key == "SELECT"), None)
        pieces = select.pieces[1:] if select else []
        if key_at(pieces, 0) in ("DISTINCT", "ALL"):
            pieces = pieces[3:] if key_at(pieces, 1) == "ON" else pieces[1:]
        return split_at_commas(pieces)[:_MAX_OUTPUTS]

    def outputs(self) -> Relation:
        """Those that have a name."""
        named: dict[str, Field] = {}
        for item in self.select_list() or [[Piece(0, 0, "*")]]:  # DuckDB may leave SELECT out.
            for output in self._outputs_of(item):
                named.setdefault(output.name, output)
        named.pop(CURSOR, None)
        return Relation(None, tuple(named.values()))

    def _outputs_of(self, item: list[Piece]) -> Iterator[Field]:
        first, alias = item[0], alias_of(item)
        if "*" in (first.key, first.name):
            relations = [self.relation(first.qualifier)] if first.qualifier else self.relations
            yield from (found for relation in relations if relation for found in relation.fields)
        elif len(item) == 1 and first.parts:
            yield next(iter(self.fields_named(first)), Field(first.name))
        elif alias:
            expression = item[:-2] if item[-2].key == "AS" else item[:-1]
            stored = self.fields_named(first) if len(expression) == 1 else []
            computed = Field("", expression=(first.start, (expression or item)[-1].end))
            yield replace(stored[0] if stored else computed, name=alias.name)


def alias_of(item: Sequence[Piece]) -> Piece | None:
    """That of one item of a select list."""
    follows_a_value = len(item) > 1 and (item[-2].key == "AS" or ends_a_value(item[-2]))
    return item[-1] if follows_a_value and item[-1].parts else None


def ends_a_value(piece: Piece) -> bool:
    return bool(piece.parts) or piece.key in _ENDS_A_VALUE


def stored_fields(table: Table) -> tuple[Field, ...]:
    return tuple(Field(column.name, table, column) for column in table.columns)


def table_position(clause: Clause) -> int:
    """Where the table's name is, or would be, among the pieces of a clause that names one."""
    at = 1
    while key_at(clause.pieces, at) in _BEFORE_THE_NAME:
        at += 1
    return at


def read_query(
    pieces: Sequence[Piece], catalog: Catalog, outer: Block | None, ctes: Ctes
) -> list[Block]:
    blocks = []
    for clauses in split_blocks(pieces):
        for clause in clauses:
            if clause.key == "WITH":
                ctes = _with_ctes(clause, catalog, outer, dict(ctes))
        block = Block(clauses, outer, ctes)
        for clause in [c for c in clauses if c.key in TABLE_CLAUSES][:_MAX_RELATIONS]:
            if relation := _relation(clause, block, catalog):
                block.relations.append(relation)
        blocks.append(block)
    return blocks


def _with_ctes(
    clause: Clause, catalog: Catalog, outer: Block | None, ctes: dict[str, Relation]
) -> Ctes:
    first = 2 if key_at(clause.pieces, 1) == "RECURSIVE" else 1
    for name, *rest in split_at_commas(clause.pieces[first:]):
        body = next((piece for piece in rest if piece.is_query), None)
        if name.parts and name.name != CURSOR and rest:
            fields = _query_fields(body, catalog, outer, ctes) if body else ()
            ctes[name.name.lower()] = Relation(name.parts[-1], _renamed(fields, rest[0]))
    return ctes


def _relation(clause: Clause, block: Block, catalog: Catalog) -> Relation | None:
    source, *rest = clause.pieces[table_position(clause) :] or [Piece(0, 0, "")]
    if source.name == CURSOR or not (source.parts or source.key == "("):
        return None
    label = source.parts[-1] if source.parts else None
    table, fields = None, tuple[Field, ...]()
    if source.key == "(":
        fields = _query_fields(source, catalog, block, block.ctes)
    elif key_at(rest, 0) == "(" and clause.key in ("FROM", "JOIN"):
        rest = rest[3:] if key_at(rest, 1) == "WITH" else rest[1:]  # A call, WITH ORDINALITY.
    elif not source.qualifier and (cte := block.ctes.get(source.name.lower())):
        fields = cte.fields
    elif table := catalog.table(source.name, source.qualifier):
        fields = stored_fields(table)
    rest = rest[key_at(rest, 0) == "AS" :]
    if rest and rest[0].parts and rest[0].name != CURSOR and rest[0].key not in _NO_ALIAS:
        label = rest[0].parts[-1]
        if len(rest) > 1 and clause.key in ("FROM", "JOIN"):
            fields = _renamed(fields, rest[1])
    return Relation(label, fields, table, clause)


def _query_fields(
    group: Piece, catalog: Catalog, outer: Block | None, ctes: Ctes
) -> tuple[Field, ...]:
    """The first SELECT of a compound query names its columns."""
    while group.inner and group.inner[0].inner:
        group = group.inner[0]
    return read_query(group.inner, catalog, outer, ctes)[0].outputs().fields


def _renamed(fields: tuple[Field, ...], names: Piece) -> tuple[Field, ...]:
    """By a list such as that of `t (a, b)`. Any other piece changes nothing."""
    pieces = [] if names.is_query else names.inner
    listed = [Field(piece.name) for piece in pieces if piece.name not in ("", CURSOR)]
    return (*listed, *fields[len(listed) :])
