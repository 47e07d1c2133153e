"""The part of a grounding that is worth a model's attention. A small one copies all it is shown."""

from collections import defaultdict

from hoisql.grounding.result import Grounding, Link
from hoisql.index.matches import ValueMatch
from hoisql.text.folding import search_key
from hoisql.text.identifiers import name_words, singular

_LIKELY = 0.65
_CLOSE_TO_BEST = 0.08
_TIED = 0.03
UNSURE_VALUE = 0.8
_READINGS = 4
_SURE_TABLE, _SURE_COLUMN = 0.75, 0.8


def is_sure(link: Link) -> bool:
    return link.score >= (_SURE_COLUMN if link.column else _SURE_TABLE)


def likely_values(grounding: Grounding) -> list[ValueMatch]:
    """For each mention, its best few readings in the kept tables, the best table first."""
    rank = {table: place for place, table in enumerate(grounding.tables)}
    kept = [v for v in grounding.values if v.table in rank and v.score >= _LIKELY]
    readings: dict[str, list[ValueMatch]] = defaultdict(list)
    for value in kept:
        if not _is_read_better(value, kept, grounding.links):
            readings[value.mention].append(value)
    likely = []
    for values in readings.values():
        likely += sorted(_best_readings(values), key=lambda value: rank[value.table])[:_READINGS]
    return likely


def _is_read_better(value: ValueMatch, values: list[ValueMatch], links: list[Link]) -> bool:
    """Whether its words are rather part of a longer value or, if it is unsure, a name."""
    rivals: list[ValueMatch | Link] = [v for v in values if len(v.mention) > len(value.mention)]
    if value.score < UNSURE_VALUE:
        rivals += links
    return any(
        rival.start <= value.start < value.end <= rival.end and rival.score > value.score
        for rival in rivals
    )


def _best_readings(values: list[ValueMatch]) -> list[ValueMatch]:
    """Of a table's columns for one name, as `Hà Nội`, `Ha Noi` and `ha_noi`, one is enough."""
    best = max(values, key=lambda value: value.score)
    close = [
        value
        for value in values
        if best.score - value.score <= (_CLOSE_TO_BEST if value.kind == best.kind else _TIED)
        or (search_key(value.value) == search_key(best.value) and value.score >= UNSURE_VALUE)
    ]
    leaders: dict[str, ValueMatch] = {}
    for value in sorted(close, key=lambda value: -value.score):
        leader = leaders.setdefault(value.table, value)
        if _is_plainer(value, leader):
            leaders[value.table] = value
    return [
        value
        for value in close
        if value.column == leaders[value.table].column or value.value == leaders[value.table].value
    ]


def _is_plainer(value: ValueMatch, other: ValueMatch) -> bool:
    """As `name` is beside `name_en`."""
    is_variant = set(name_words(value.column)) < set(name_words(other.column))
    return is_variant and search_key(value.value) == search_key(other.value)


def likely_tables(grounding: Grounding) -> list[str]:
    """Those that the question names, or else the best."""
    named = {link.table for link in grounding.links}
    named.update({v.mention: v.table for v in reversed(likely_values(grounding))}.values())
    return [table for table in grounding.tables if table in named] or grounding.tables[:1]


def meanings(grounding: Grounding) -> dict[str, str]:
    """What the notes make of the words for each number and period."""
    notes = (note.partition('" means ') for note in grounding.notes)
    return {words.removeprefix('"'): meaning for words, _, meaning in notes}


def is_condition(meaning: str) -> bool:
    """A period whose column is in doubt is put in words instead."""
    return "<" in meaning or ">" in meaning


def unobvious_links(grounding: Grounding) -> list[Link]:
    """Those whose words are not in the name, such as `customers` for `khach_hang`."""

    def words(text: str) -> set[str]:
        return set(map(singular, name_words(text)))

    return [
        link
        for link in grounding.links
        if is_sure(link) and not words(link.mention) & words(link.column or link.table)
    ]
