"""CHESS's model-driven steps. A step whose reply is unusable changes nothing."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from hoisql.database.catalog import Catalog
from hoisql.grounding.schema.selection import Selection, connect, first_columns, restrict
from hoisql.index.snapshot import ColumnName
from hoisql.messages import tr
from hoisql.models.base import Message, Model
from hoisql.sql.joins import join_graph
from hoisql.tasks import Task

_MAX_KEYWORDS = 12
_FILTER_BATCH = 60
_REASON_CHARACTERS = 160
_TOKENS_AN_ENTRY, _REPLY_TOKENS = 16, 400
_CERTAIN = 0.8

_KEYWORDS = (
    "List the keywords of this question about a database: the things it asks about, and the names "
    "and values that it mentions, as they are written. Add the English for any that is not "
    'English. Reply with only a JSON array of strings, such as ["order date", "Paris"].'
)
_FILTER = (
    "Which of the columns above could matter for the question? When in doubt, keep it. "
    'Reply with only a JSON array of their names, such as ["table.column"].'
)
_TABLES = (
    "Which of the tables above does the SQL query for the question need? "
    'Reply with only a JSON object that gives a short reason for each: {"table": "reason"}.'
)
_COLUMNS = (
    "Which of the columns above does the SQL query for the question need? "
    'Reply with only a JSON object that gives a short reason for each: {"table.column": "reason"}.'
)


@dataclass
class Advisor:
    """Asks the model about one question, and remembers its reasons."""

    model: Model
    request: str
    """The question, with its evidence."""
    task: Task
    reasons: dict[ColumnName, str] = field(default_factory=dict)
    """A table's own is under the empty column."""

    def keywords(self) -> list[str]:
        self.task.report(tr("grounding.keywords"))
        return list(self._ask("", _KEYWORDS, _MAX_KEYWORDS))[:_MAX_KEYWORDS]

    def narrow(
        self,
        selection: Selection,
        matched: set[ColumnName],
        catalog: Catalog,
        render: Callable[[Selection], str],
    ) -> Selection:
        """Filters the columns, then selects tables, then columns. What `matched` is put back."""
        sure = matched | {c for c, chance in selection.columns.items() if chance >= _CERTAIN}
        self.task.report(tr("grounding.filtering"))
        columns, relevant = list(selection.columns), set(sure)
        for start in range(0, len(columns), _FILTER_BATCH):
            batch = restrict(selection, set(sorted(columns)[start : start + _FILTER_BATCH]))
            relevant.update(self._choose(render(batch), _FILTER, list(batch.columns)))
        selection = _joined(selection, relevant, catalog)

        self.task.report(tr("grounding.selecting"))
        tables = self._choose(render(selection), _TABLES, [(t, "") for t in selection.tables])
        names = {table for table, _ in [*tables, *sure - matched]}
        selection = _joined(selection, {c for c in selection.columns if c[0] in names}, catalog)
        chosen = self._choose(render(selection), _COLUMNS, list(selection.columns))
        # A table that is only counted needs no column, yet must stay.
        firsts = first_columns(selection)
        unseen = names - {table for table, _ in chosen}
        return _joined(
            selection, {*chosen, *sure, *(firsts[t] for t in unseen if t in firsts)}, catalog
        )

    def _choose(
        self, schema: str, instruction: str, offered: Sequence[ColumnName]
    ) -> list[ColumnName]:
        """All that was offered, unless the reply names some of it."""
        reply = {
            _plain(name): reason
            for name, reason in self._ask(schema, instruction, len(offered)).items()
        }
        chosen = []
        for table, column in offered:
            spellings = [f"{table}.{column}", column] if column else [table]
            if (name := next((s for s in map(_plain, spellings) if s in reply), None)) is not None:
                chosen.append((table, column))
                if reply[name]:
                    self.reasons[table, column] = tr("grounding.by_model", reason=reply[name])
        return chosen or list(offered)

    def _ask(self, schema: str, instruction: str, most: int) -> dict[str, str]:
        """The strings of the reply, each with its reason if it has one."""
        prompt = f"{schema}\n\nQuestion: {self.request}\n\n{instruction}".strip()
        room = min(_TOKENS_AN_ENTRY * (most + 2), _REPLY_TOKENS)  # A small model may ramble on.
        reply = self.model.complete([Message("user", prompt)], self.task, max_tokens=room)
        return {} if reply.cut_off else dict(_entries(_last_json(reply.text)))


def _joined(selection: Selection, columns: set[ColumnName], catalog: Catalog) -> Selection:
    """Those of `columns` that it has, with the keys and bridges that join their tables."""
    holders = {table for table, column in columns if (table, column) in selection.columns}
    wanted = [table for table in selection.tables if table in holders]
    tables = connect(
        wanted, join_graph(catalog), len(selection.tables), lambda name: name in selection.tables
    ).tables
    joins = [join for join in selection.joins if {join.table, join.target} <= set(tables)]
    return restrict(selection, columns | {key for join in joins for key in join.keys})


def _last_json(text: str) -> Any:
    text = text.rpartition("</think>")[2]
    found, end = None, 0
    for opening in re.finditer(r"[\[{]", text):
        if opening.start() >= end:
            try:
                found, end = json.JSONDecoder().raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                continue
    return found


def _entries(reply: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Models also wrap a list in an object, or group columns under their table."""
    if isinstance(reply, list):
        yield from ((prefix + item, "") for item in reply if isinstance(item, str) and item.strip())
    elif isinstance(reply, dict):
        for name, value in reply.items():
            if isinstance(value, str):
                yield prefix + name, " ".join(value.split())[:_REASON_CHARACTERS]
            elif not prefix:
                is_wrapper = name.lower() in ("keywords", "tables", "columns")
                yield from _entries(value, "" if is_wrapper else f"{name}.")


def _plain(name: str) -> str:
    return re.sub(r'["`\[\]]', "", name).strip().lower()
