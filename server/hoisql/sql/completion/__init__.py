"""What can be written at the cursor: names in scope, whole joins, stored values and keywords."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from hoisql.config.limits import MAX_COMPLETED_STATEMENT
from hoisql.database.catalog import Catalog
from hoisql.index.values import ValueIndex
from hoisql.sql.completion.columns import columns, listed_columns
from hoisql.sql.completion.functions import functions
from hoisql.sql.completion.joins import conditions, distant_tables, joined_tables, whole_joins
from hoisql.sql.completion.keywords import keywords
from hoisql.sql.completion.matching import LIMIT
from hoisql.sql.completion.positions import Position, position_of
from hoisql.sql.completion.request import Kind, Request, Suggestion
from hoisql.sql.completion.tables import tables
from hoisql.sql.completion.typed import read_typed
from hoisql.sql.completion.values import values
from hoisql.sql.sketch.pieces import CURSOR
from hoisql.sql.sketch.place import locate

# Among equally good matches, an earlier source wins.
_SOURCES = {
    Position.TABLE: (joined_tables, tables, distant_tables),
    Position.AFTER_TABLE: (conditions, keywords, whole_joins),
    Position.COLUMN_LIST: (listed_columns,),
    Position.OPERAND: (conditions, values, columns, keywords, functions),
    Position.AFTER_OPERAND: (keywords, whole_joins),
    Position.KEYWORD: (keywords,),
}


@dataclass(frozen=True)
class Completion:
    label: str
    kind: Kind
    insert: str
    """Replaces the text from `start` to `end`, which holds the cursor and stays on its line."""
    start: int
    end: int
    detail: str = ""


def complete(text: str, offset: int, catalog: Catalog, index: ValueIndex) -> list[Completion]:
    """Best first, and only those that match what is typed. `text` is one statement."""
    if len(text) > MAX_COMPLETED_STATEMENT:
        return []
    typed = read_typed(text, offset, catalog.dialect)
    if typed is None:
        return []
    # Whatever is being typed reads as one plain name, and so leaves the statement's shape alone.
    marked = f"{text[: typed.start]}{CURSOR} {text[typed.end :]}"
    place = locate(marked, typed.start, catalog)
    if place is None or place.piece.name != CURSOR:
        return []
    suggestions = _suggest(Request(marked, typed, place, catalog, index))
    best: dict[str, Suggestion] = {}
    for suggestion in sorted(suggestions, key=lambda suggestion: suggestion.rank):
        best.setdefault(suggestion.insert, suggestion)
    return [
        Completion(found.label, found.kind, found.insert, typed.start, typed.end, found.detail)
        for found in islice(best.values(), LIMIT)
    ]


def _suggest(request: Request) -> Iterator[Suggestion]:
    position = position_of(request.place)
    if position is None:
        return iter(())
    if request.typed.is_string:
        return values(request)
    return chain.from_iterable(source(request) for source in _SOURCES[position])
