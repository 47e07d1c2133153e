"""Which column "last month" is about. The question seldom says."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hoisql.database.catalog import Catalog
from hoisql.database.quoting import quote_name, table_sql
from hoisql.grounding.schema.arrays import Scores
from hoisql.grounding.schema.ranking import Ranking
from hoisql.grounding.schema.selection import Selection
from hoisql.grounding.vocabulary import terms_for
from hoisql.index.snapshot import ColumnName
from hoisql.index.values import ValueIndex

_ISO = "YYYY-MM-DD"
# These date a person or a row, not an event, so they are meant only when they are named.
_ASIDES = ("birth", "birth date", "update", "recruit", "expiry", "due", "end", "delete", "return")
_BEGINNINGS = ("registration", "create", "join")
_NAMED, _ASIDE, _BEGINNING, _EACH_REFERENCE = 3.0, 2.0, 0.8, 0.25
_NAMES_IT = 0.4
_CLEAR_LEAD = 0.3
_NO_DAY = re.compile(r"(?:time|timetz|year|interval)\b", re.IGNORECASE)


@dataclass(frozen=True)
class DateColumn:
    name: ColumnName
    sql: str
    stored_as: str | None
    """The format of dates that are held as text."""
    is_sure: bool


def choose_date_column(
    ranking: Ranking, selection: Selection, index: ValueIndex
) -> DateColumn | None:
    """The one that the question names, or else the one in the table that it is most about."""
    catalog = ranking.schema.catalog
    formats = dict(_date_columns(selection.columns, catalog, index))
    if not formats:
        return None
    names = list(formats)
    merits = _merits(names, ranking)
    best = names[merits.argmax()]
    has_rivals = (merits > merits.max() - _CLEAR_LEAD).sum() > 1
    # Bare bounds would be compared with text that does not sort by date.
    needs_parsing = not (formats[best] or _ISO).startswith(_ISO)
    return DateColumn(
        best, _sql(best, names, catalog), formats[best], needs_parsing or not has_rivals
    )


def _merits(names: Sequence[ColumnName], ranking: Ranking) -> Scores:
    schema, evidence = ranking.schema, ranking.evidence
    columns = np.array([schema.column_numbers[name] for name in names])
    tables = schema.column_tables[columns]
    telling = _telling(ranking)[:, None]
    mentioned = (evidence.tables[:, tables] * telling).max(0, initial=0) ** 2
    strengths = evidence.columns[:, columns] * telling
    named = np.where(strengths >= _NAMES_IT, strengths, 0).max(0, initial=0)
    doubts = np.maximum(
        _ASIDE * schema.names.having(terms_for(*_ASIDES)),
        _BEGINNING * schema.names.having(terms_for(*_BEGINNINGS)),
    )[schema.names.of_columns[columns]]
    # Events, such as orders, point to the things that they involve.
    references = np.bincount(schema.column_tables, schema.subjects != schema.column_tables)
    merits: Scores = (
        _NAMED * named
        - doubts * (named == 0)
        + ranking.chances[tables]
        + mentioned * (1 + _EACH_REFERENCE * np.minimum(references[tables], 3))
    )
    return merits


def _telling(ranking: Ranking) -> Scores:
    """By row of the evidence: 0 for `ngày` and `year`, which fit every date alike."""
    timely = terms_for("date", "day", "week", "month", "quarter", "year")
    flags = [m.is_telling and m.term not in timely for m in ranking.matches.mentions]
    return np.pad(np.array(flags, np.float32), (0, len(ranking.evidence.weights) - len(flags)))


def _date_columns(
    names: Iterable[ColumnName], catalog: Catalog, index: ValueIndex
) -> Iterator[tuple[ColumnName, str | None]]:
    """Each with its format, if it is text. Text that cannot tell day from month is left out."""
    for name in names:
        table = catalog.table(name[0])
        column = table and table.column(name[1])
        if not column or column.kind not in ("date", "text") or _NO_DAY.match(column.type):
            continue
        profile = index.profile(*name)
        if profile and profile.date_format:
            yield name, profile.date_format
        elif column.kind == "date" and not (profile and profile.samples):
            yield name, None


def _sql(name: ColumnName, rivals: Sequence[ColumnName], catalog: Catalog) -> str:
    """With its table only if need be, since the model may give the table an alias."""
    column, table = quote_name(name[1], catalog.dialect), catalog.table(name[0])
    is_shared = sum(other.lower() == name[1].lower() for _, other in rivals) > 1
    return f"{table_sql(table, catalog.dialect)}.{column}" if table and is_shared else column
