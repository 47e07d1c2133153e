"""Spots, in a query that is still being written, names that the schema does not have."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

from hoisql.sql.keywords import RESERVED

_OTHER_WORDS = """
    bigint boolean both char current current_date current_time current_timestamp date day days
    decimal double dow epoch first float following for hour int integer last leading minute month
    months numeric only precision preceding quarter range real row rows second signed text time
    timestamp trailing unbounded unsigned varchar week within year years zone
"""
_KEYWORDS = frozenset({word.lower() for word in RESERVED} | set(_OTHER_WORDS.split()))
_TOKEN = re.compile(r"""'[^']*'?|"[^"]*"?|`[^`]*`?|--.*|[^\W\d]\w*|\d\w*|\S""")
_BEFORE_A_NEW_NAME = {"as", ")", "with", "recursive"}


class KnownNames:
    def __init__(self, columns: Mapping[str, Sequence[str]]) -> None:
        self._tables = {
            table.rpartition(".")[2].lower(): {name.lower() for name in names}
            for table, names in columns.items()
        }
        self._names = _KEYWORDS.union(self._tables, *self._tables.values())
        self._sorted = sorted(self._names)

    def count_unknown(self, text: str, finished: bool) -> int:
        """A word at the very end may still grow into a known name, or turn out to be a call.

        >>> names = KnownNames({"city": ["id", "name"]})
        >>> [names.count_unknown(text, False) for text in ("SELECT na", "SELECT nation,")]
        [0, 1]
        """
        words = [word.lower() for word in _TOKEN.findall(text)]
        if finished:
            return self._count([*words, ""])
        if not re.search(r"\w\Z", text):
            return self._count([*words, "("])
        return self._count(words) + self._cannot_grow(words)

    def _count(self, words: list[str]) -> int:
        """The last word is only looked ahead at."""
        made, bound = self._declarations(words)
        used: dict[str, set[str]] = defaultdict(set)
        for at, word in enumerate(words[:-1]):
            if word.isidentifier() and words[at + 1] not in ("(", "."):
                used[words[at - 2] if at > 1 and words[at - 1] == "." else ""].add(word)
        unknown = len(used.pop("", set()) - self._names - made)
        for owner, names in used.items():
            names -= self._tables.keys()  # The owner is a schema.
            if owner in bound:
                unknown += len(names - bound[owner])
            elif owner not in made:
                # Its FROM is yet to come, but some one table must have all of these.
                unknown += min(
                    len(names - made - columns) for columns in [set(), *self._tables.values()]
                )
        return unknown

    def _declarations(self, words: list[str]) -> tuple[set[str], dict[str, set[str]]]:
        """The names that the query makes itself, and the columns behind those that name a table."""
        made: set[str] = set()
        bound: dict[str, set[str]] = defaultdict(set)
        for at, word in enumerate(words[1:-1], 1):
            before = words[at - 1]
            if before in ("from", "join") and word in self._tables:
                bound[word] |= self._tables[word]
            is_new = before in _BEFORE_A_NEW_NAME or before in made or before in self._tables
            is_cte = words[at + 1 : at + 3] == ["as", "("]
            if (is_new or is_cte) and word.isidentifier() and word not in _KEYWORDS:
                made.add(word)
                if (table := words[at - 2] if before == "as" else before) in self._tables:
                    bound[word] |= self._tables[table]
        return made, bound

    def _cannot_grow(self, words: list[str]) -> bool:
        *earlier, start = words
        if not start.isidentifier() or not earlier or earlier[-1] not in (".", "from", "join"):
            return False
        at = bisect_left(self._sorted, start)
        return not any(name.startswith(start) for name in [*self._sorted[at : at + 1], *earlier])
