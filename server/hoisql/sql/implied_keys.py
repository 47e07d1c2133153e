"""Foreign keys that nobody declared, read from names: `customer_id`, `ma_khach_hang`, `makh`."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from hoisql.database.catalog import Catalog, Column, ForeignKey, Table
from hoisql.text.identifiers import name_words, singular

_KEY_SUFFIXES = ("id", "code", "key", "no", "sk", "fk", "uuid", "ma")
_KEY_PREFIXES = ("ma", "id", "so", "fk")
_PLAIN_KEYS = frozenset(
    (*_KEY_SUFFIXES, *_KEY_PREFIXES, "pk", "stt", "name", "ten", "date", "year")
)
_MAX_RIVALS = 100  # A key such as `sys_id`, which every table has, points to none of them.

Target = tuple[Table, Column]
Targets = dict[str, dict[str, list[Target]]]
"""By spelling, then by family. Those of every family are also under the empty name."""


def implied_keys(catalog: Catalog) -> Iterator[tuple[str, ForeignKey]]:
    """Each table's name with a key that it seems to have. An ambiguous name implies nothing."""
    used = {s for table in catalog.tables for c in table.columns for s in _spellings(c.name)}
    targets: Targets = defaultdict(lambda: defaultdict(list))
    for table in catalog.tables:
        for spelling, key in dict(_references_to(table)).items():
            for group in (family(table), "") if spelling in used else ():
                targets[spelling][group].append((table, key))
    for table in catalog.tables:
        declared = {name.lower() for key in table.foreign_keys for name in key.columns}
        for column in table.columns:
            if column.name.lower() not in declared and (found := _target(table, column, targets)):
                yield table.name, ForeignKey((column.name,), found[0].name, (found[1].name,))


def family(table: Table) -> str:
    """The schema, with the source that a name such as `stripe__payments` begins with."""
    return f"{table.schema}.{_source(table)}"


def own_words(table: Table) -> tuple[str, ...]:
    """The words of the table's name, without those of its family."""
    return name_words(table.bare_name.rpartition("__")[2]) or name_words(table.bare_name)


def _source(table: Table) -> str:
    return table.bare_name.rpartition("__")[0]


def _stems(table: Table) -> list[str]:
    """What other tables may call it: `dm_khach_hang` is also `khachhang` and `kh`."""
    words = own_words(table)
    forms = [words, words[1:]] if len(words) > 1 and len(words[0]) <= 4 else [words]
    initials = ["".join(word[0] for word in form) for form in forms if len(form) > 1]
    return ["".join(map(singular, form)) for form in forms] + initials


def _key_names(stem: str) -> list[str]:
    return [stem + suffix for suffix in _KEY_SUFFIXES] + [prefix + stem for prefix in _KEY_PREFIXES]


@lru_cache(maxsize=65536)
def _spellings(name: str) -> tuple[str, ...]:
    """Of a column's whole name, and then of what is left without the words of a role."""
    words = name_words(name)
    # A role may stand before an English name (`billing_address_id`) or after a Vietnamese one.
    shorter = [words[cut:] for cut in range(1, len(words) - 1)]
    if words and words[0] in _KEY_PREFIXES:
        shorter = [words[:cut] for cut in range(len(words) - 1, 1, -1)]
    return tuple("".join(map(singular, form)) for form in (words, *shorter))


def _references_to(table: Table) -> Iterator[tuple[str, Column]]:
    """The names that a column pointing to this table may have, each with the column it means."""
    if len(table.primary_key) > 1:
        return
    names = [name for stem in _stems(table) for name in _key_names(stem)]
    columns = {_spellings(column.name)[0]: column for column in table.columns}
    if table.primary_key:
        key = table.column(table.primary_key[0])
    else:
        key = next(
            (columns[name] for name in ("id", *names, "ma", "code") if name in columns), None
        )
    if key is None:
        return
    for name in names:
        # `country_code` means the column `code`, if there is one, even though `id` is the key.
        yield name, columns.get(name) or columns.get(_plain_key(name)) or key
    if (own := _spellings(key.name)[0]) not in _PLAIN_KEYS:
        yield own, key


def _plain_key(name: str) -> str:
    for word in "code", "ma":
        if name.startswith(word) or name.endswith(word):
            return word
    return ""


def _target(table: Table, column: Column, targets: Targets) -> Target | None:
    for named in filter(targets.__contains__, _spellings(column.name)):
        # Its own family comes first anyway, and each of a thousand tenants may have such a table.
        for found in targets[named][family(table)], targets[named][""]:
            if len(found) > _MAX_RIVALS:
                break
            if any(other is table and key == column for other, key in found):
                # Its own key also points elsewhere only if that table is named after the key.
                if _is_named_after(table, named):
                    return None
                found = [(other, key) for other, key in found if _is_named_after(other, named)]
            if found := [target for target in found if _can_join(table, column, *target)]:
                return _nearest(table, named, found)
    return None


def _is_named_after(table: Table, key_name: str) -> bool:
    return any(key_name in _key_names(stem) for stem in _stems(table))


def _can_join(table: Table, column: Column, other: Table, key: Column) -> bool:
    if column is key or (column.kind != key.kind and "other" not in (column.kind, key.kind)):
        return False
    # Separate sources number their rows separately, and whoever declares a table's keys would
    # not forget the one that leaves its schema.
    same_schema = other.schema == table.schema
    return _source(other) == _source(table) and (same_schema or not table.foreign_keys)


def _nearest(table: Table, spelling: str, found: list[Target]) -> Target | None:
    def closeness(target: Target) -> tuple[bool, bool, int]:
        other = target[0]
        return (
            not other.is_view,
            spelling in _key_names(_stems(other)[0]),
            len(set(own_words(other)) & set(own_words(table))),
        )

    best, *others = sorted(found, key=closeness, reverse=True)
    return None if others and closeness(others[0]) == closeness(best) else best
