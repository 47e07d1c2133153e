"""The part of a grounding that is worth a model's attention. A small one copies all it is shown."""

from collections import defaultdict

from hoisql.grounding.result import Grounding, Link
from hoisql.index.matches import ValueMatch
from hoisql.text.identifiers import name_words, singular

_LIKELY = 0.65
_CLOSE_TO_BEST = 0.08
_READINGS = 4
SURE_LINK = 0.8


def likely_values(grounding: Grounding) -> list[ValueMatch]:
    """For each mention, its best few readings in the kept tables, the best table first."""
    rank = {table: place for place, table in enumerate(grounding.tables)}
    readings: dict[str, list[ValueMatch]] = defaultdict(list)
    for value in grounding.values:
        if value.table in rank and value.score >= _LIKELY:
            readings[value.mention].append(value)
    likely = []
    for values in readings.values():
        best = max(value.score for value in values)
        close = [value for value in values if value.score >= best - _CLOSE_TO_BEST]
        likely += sorted(close, key=lambda value: rank[value.table])[:_READINGS]
    return likely


def likely_tables(grounding: Grounding) -> list[str]:
    """Those that the question names, or else the best."""
    named = {link.table for link in grounding.links}
    named.update({v.mention: v.table for v in reversed(likely_values(grounding))}.values())
    return [table for table in grounding.tables if table in named] or grounding.tables[:1]


def unobvious_links(grounding: Grounding) -> list[Link]:
    """Those whose words are not in the name, such as `customers` for `khach_hang`."""

    def words(text: str) -> set[str]:
        return set(map(singular, name_words(text)))

    return [
        link
        for link in grounding.links
        if link.score >= SURE_LINK and not words(link.mention) & words(link.column or link.table)
    ]
