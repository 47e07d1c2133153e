"""The values of one column that go on from what has been typed."""

from hoisql.index.manifest import ColumnRecord
from hoisql.index.snapshot import Snapshot
from hoisql.text.folding import search_key

_WORD_SCAN = 20_000  # In a larger column, only the beginnings are quick enough to look at.


def complete_value(snapshot: Snapshot, record: ColumnRecord, typed: str, limit: int) -> list[str]:
    """Those that start with it, then those with a later word that does. Accents are ignored."""
    key = search_key(typed)
    starting: list[str] = []
    inside: list[str] = []
    for piece in record.pieces:
        segment = snapshot.segments[piece.segment]
        terms = segment.terms_of(piece.start, piece.stop)
        positions = segment.keys.starting_with(key, terms)[:limit].tolist()
        starting += (segment.values[piece.start + position] for position in positions)
        if key and len(starting) < limit and record.size <= _WORD_SCAN:
            inside += (
                segment.values[piece.start + position]
                for position, term in enumerate(terms.tolist())
                if f" {key}" in segment.keys[term]
            )
    ranked = sorted(starting, key=search_key) + sorted(inside)
    return list(dict.fromkeys(ranked))[:limit]
