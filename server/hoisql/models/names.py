"""Spots, in a query that is still being written, names that the schema does not have."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from hoisql.sql.keywords import RESERVED

Schema = Mapping[str, Sequence[str]]

_OTHER_WORDS = """
    bigint boolean both char current current_date current_time current_timestamp date day days
    decimal double dow epoch first float following for hour int integer last leading minute month
    months numeric only precision preceding quarter range real row rows second signed text time
    timestamp trailing unbounded unsigned varchar week within year years zone
"""
_KEYWORDS = frozenset({word.lower() for word in RESERVED} | set(_OTHER_WORDS.split()))
_TOKEN = re.compile(r"""'[^']*'?|"[^"]*"?|`[^`]*`?|--.*|[^\W\d]\w*|\d\w*|\S""")


class KnownNames:
    def __init__(self, schema: Schema) -> None:
        self._tables = {
            name.rpartition(".")[2].lower(): {column.lower() for column in columns}
            for name, columns in schema.items()
        }
        self._names = _KEYWORDS.union(self._tables, *self._tables.values())
        self._sorted = sorted(self._names)

    def count_unknown(self, text: str, finished: bool) -> int:
        """A word at the very end may still grow into a known name.

        >>> names = KnownNames({"city": ["id", "name"]})
        >>> [names.count_unknown(text, False) for text in ("SELECT na", "SELECT nation ")]
        [0, 0]
        >>> names.count_unknown("SELECT c.size, COUNT(*) AS n FROM city c ORDER BY n", True)
        1
        """
        words = [word.lower() for word in _TOKEN.findall(text)]
        growing = (
            words.pop()
            if words and not finished and text[-1:].isalnum() | text.endswith("_")
            else ""
        )
        unknown = len(set(self._unknown([*words, growing[:1] or ("" if finished else "(")])))
        return unknown + self._cannot_grow(growing, words)

    def _unknown(self, words: list[str]) -> Iterator[tuple[str, str]]:
        triples = list(zip(["", *words], words, words[1:], strict=False))
        aliases: dict[str, set[str]] = {}
        made = set()
        for before, word, _ in triples:
            if before in ("from", "join") and word in self._tables:
                aliases.setdefault(word, set()).update(self._tables[word])
        for at, (before, word, after) in enumerate(triples):
            is_cte = after == "as" and words[at + 2 : at + 3] == ["("]
            declared = (
                is_cte
                or before in ("as", ")", "with", "recursive")
                or before in made
                or before in self._tables
            )
            if declared and word.isidentifier() and word not in _KEYWORDS:
                made.add(word)
                table = words[at - 2] if before == "as" else before
                if table in self._tables:
                    aliases.setdefault(word, set()).update(self._tables[table])
        for at, (before, word, after) in enumerate(triples):
            if not word.isidentifier() or after in ("(", "."):
                continue
            owner = words[at - 2] if before == "." else ""
            if word not in aliases.get(owner, self._names) and (
                owner in aliases or word not in made
            ):
                yield owner, word

    def _cannot_grow(self, start: str, words: list[str]) -> bool:
        if not start.isidentifier() or not words or words[-1] not in (".", "from", "join"):
            return False
        at = bisect_left(self._sorted, start)
        known = [*self._sorted[at : at + 1], *words]
        return not any(name.startswith(start) for name in known)
