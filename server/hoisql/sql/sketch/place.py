"""Walks down a statement to the name at an offset."""

from dataclasses import dataclass, replace

from hoisql.database.catalog import Catalog
from hoisql.sql.sketch.blocks import Block, Ctes, Relation, read_query, table_position
from hoisql.sql.sketch.clauses import TABLE_CLAUSES, Clause
from hoisql.sql.sketch.pieces import Piece, key_at, nest
from hoisql.sql.tokens import tokenize


@dataclass(frozen=True)
class Step:
    """A position in a row of pieces."""

    pieces: list[Piece]
    at: int

    def key(self, distance: int) -> str:
        return key_at(self.pieces, self.at + distance)

    def piece(self, distance: int) -> Piece | None:
        at = self.at + distance
        return self.pieces[at] if 0 <= at < len(self.pieces) else None


@dataclass(frozen=True)
class Place:
    block: Block
    clause: Clause
    steps: tuple[Step, ...]
    """From the clause, through each group on the way, to the piece itself."""

    @property
    def here(self) -> Step:
        return self.steps[-1]

    @property
    def piece(self) -> Piece:
        return self.here.pieces[self.here.at]

    @property
    def is_table_name(self) -> bool:
        if self.clause.key not in TABLE_CLAUSES or len(self.steps) > 1:
            return False
        return self.here.at == table_position(self.clause)

    @property
    def relations(self) -> list[Relation]:
        """Those of its own block that it can see. Within FROM, later ones are out of sight."""
        if self.clause.key not in ("FROM", "JOIN", "ON", "USING"):
            return self.block.relations
        end = self.clause.pieces[-1].end
        return [r for r in self.block.relations if r.clause and r.clause.pieces[0].start < end]


def locate(text: str, offset: int, catalog: Catalog) -> Place | None:
    """None unless a token is at the offset."""
    tokens = tokenize(text, catalog.dialect)
    ends = [at for at, token in enumerate(tokens) if token.key == ";"]  # As in a trigger's body.
    first = max((at + 1 for at in ends if tokens[at].start < offset), default=0)
    last = min((at for at in ends if at >= first), default=len(tokens))
    return _descend(nest(tokens[first:last], catalog.dialect), offset, catalog, None, {})


def _descend(
    pieces: list[Piece], offset: int, catalog: Catalog, outer: Block | None, ctes: Ctes
) -> Place | None:
    for block in read_query(pieces, catalog, outer, ctes):
        for clause in block.clauses:
            if not (steps := _steps(clause.pieces, offset)):
                continue
            place = Place(block, clause, steps)
            if not place.piece.is_query:
                return place
            return _descend(place.piece.inner, offset, catalog, *_seen_from_subquery(place))
    return None


def _steps(pieces: list[Piece], offset: int) -> tuple[Step, ...]:
    """They stop at a subquery."""
    for at, piece in enumerate(pieces):
        if piece.start <= offset < piece.end:
            return Step(pieces, at), *(() if piece.is_query else _steps(piece.inner, offset))
    return ()


def _seen_from_subquery(place: Place) -> tuple[Block | None, Ctes]:
    block, subquery = place.block, place.piece
    if place.clause.key == "WITH":
        later = range(subquery.end, place.clause.pieces[-1].end)
        ctes = block.ctes.items()
        return block.outer, {n: c for n, c in ctes if c.label and c.label.token.start not in later}
    if place.is_table_name and place.here.key(-1) != "LATERAL":
        return block.outer, block.ctes
    beside = [r for r in place.relations if r.clause is not place.clause]
    return replace(block, relations=beside), block.ctes
