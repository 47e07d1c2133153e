"""The value index of one database."""

import time
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from hoisql.database import Database
from hoisql.database.catalog import Table
from hoisql.index.completion import complete_value
from hoisql.index.manifest import ColumnRecord
from hoisql.index.matches import ValueMatch, fair_share
from hoisql.index.profiles import CATEGORY_SIZE, ColumnProfile, is_about_people
from hoisql.index.reading import VALUE_LENGTH
from hoisql.index.refresh import RefreshPlan
from hoisql.index.report import IndexReport
from hoisql.index.search import Phrase, is_visible, search_phrases
from hoisql.index.snapshot import ColumnName, Snapshot
from hoisql.tasks import Task
from hoisql.text.folding import search_key

IndexState = Literal["missing", "partial", "ready"]

_FOLDER = "value-index-3"  # A new layout, or new hashes, take a new name.
_CATEGORY_LENGTH = 50


class ValueIndex:
    """Thread-safe. Every call sees what any process has last published."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._opened: Snapshot | None = None
        self._last_plan: RefreshPlan | None = None

    def refresh(self, task: Task, *, force: bool = False) -> IndexReport:
        """Read the columns that are new or may have changed, or with `force` all of them."""
        plan = self._plan(force)
        columns_read = 0
        if force or plan.due_at(self.snapshot) <= time.time():
            columns_read = plan.run(self._folder, task, force)
        return replace(plan.report(self.snapshot), columns_read=columns_read)

    def is_due(self) -> bool:
        """Whether `refresh` has anything to do. Cheap enough to ask every second."""
        return self._plan().due_at(self.snapshot) <= time.time()

    @property
    def snapshot(self) -> Snapshot:
        """The same object for as long as the index stays the same."""
        if self._opened is None or not self._opened.is_current():
            self._opened = Snapshot(self._folder)
        return self._opened

    @property
    def state(self) -> IndexState:
        snapshot = self.snapshot
        return "ready" if snapshot.finished else "missing" if snapshot.is_empty else "partial"

    @property
    def version(self) -> Hashable:
        """Changes whenever `holds` or `search` may answer differently."""
        snapshot = self.snapshot
        versions = {} if snapshot.is_empty else self._database.data_versions()
        return snapshot.identity, hash(tuple(versions.values()))

    def search(
        self, text: str, limit: int = 5, within: ColumnName | None = None
    ) -> list[ValueMatch]:
        """The stored values that the text most likely means, best first."""
        phrases = [Phrase(text[: 2 * VALUE_LENGTH])]
        (found,) = search_phrases(self.snapshot, self._database.catalog(), phrases, limit, within)
        return fair_share(found, limit, lambda match: search_key(match.value))

    def search_many(self, phrases: Sequence[Phrase], terms: int) -> list[list[ValueMatch]]:
        """For each phrase, every column and spelling of its closest few `terms`."""
        return search_phrases(self.snapshot, self._database.catalog(), phrases, terms)

    def holds(self, table: str, column: str, value: str) -> bool | None:
        """Whether the column has exactly this value. None if the index cannot be sure."""
        snapshot = self.snapshot
        if not (record := self._record(snapshot, table, column)):
            return None
        if snapshot.holds(record, value):
            return True
        if record.omission or record.version is None:
            return None
        return False if self._database.data_versions().get(table) == record.version else None

    def complete(self, table: str, column: str, typed: str, limit: int) -> list[str]:
        """The column's values that start with what was typed, then those with a word that does."""
        snapshot = self.snapshot
        record = self._record(snapshot, table, column)
        return complete_value(snapshot, record, typed, limit) if record else []

    def profile(self, table: str, column: str) -> ColumnProfile | None:
        snapshot = self.snapshot
        record = self._record(snapshot, table, column)
        return _profile(snapshot, record) if record else None

    def profiles(self, table: Table) -> dict[str, ColumnProfile]:
        """Of each of its columns that has one."""
        snapshot = self.snapshot
        records = (self._record(snapshot, table.name, column.name) for column in table.columns)
        return {record.column: _profile(snapshot, record) for record in records if record}

    def size(self, table: str, column: str) -> int:
        """How many values the column had in the index when that was last used."""
        record = self._opened.table(table).get(column) if self._opened else None
        return record.size if record else 0

    def categories(self) -> Iterator[tuple[ColumnName, tuple[str, ...]]]:
        """Each column of categories with its values, smallest first."""
        snapshot, catalog = self.snapshot, self._database.catalog()
        for record in sorted(snapshot.columns.values(), key=lambda record: record.size):
            if is_visible(record, catalog) and (profile := _profile(snapshot, record)).is_category:
                yield (record.table, record.column), profile.samples

    @cached_property
    def _folder(self) -> Path:
        return self._database.cache_dir / _FOLDER

    def _plan(self, force: bool = False) -> RefreshPlan:
        self._database.refresh_catalog(force)
        catalog, versions = self._database.catalog(), self._database.data_versions()
        plan = self._last_plan
        if plan is None or plan.catalog is not catalog or plan.versions != versions:
            plan = self._last_plan = RefreshPlan(self._database, catalog, versions)
        return plan

    def _record(self, snapshot: Snapshot, table: str, column: str) -> ColumnRecord | None:
        record = snapshot.table(table).get(column)
        return record if record and is_visible(record, self._database.catalog()) else None


def _profile(snapshot: Snapshot, record: ColumnRecord) -> ColumnProfile:
    complete = record.omission is None
    if complete and 0 < record.size <= CATEGORY_SIZE:
        values = sorted(snapshot.values(record))
        is_short = max(map(len, values)) <= _CATEGORY_LENGTH
        if is_short and not is_about_people(record.table, record.column):
            return ColumnProfile(record.size, complete, True, tuple(values))
    distinct = record.size or len(record.samples)
    return ColumnProfile(distinct, complete, False, record.samples, record.date_format)
