"""An open document: its latest text, and places in it that are followed as the user types."""

import asyncio
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from weakref import WeakSet

from lsprotocol import types as lsp

from hoisql.database.catalog import Dialect
from hoisql.lsp.differences import differences
from hoisql.lsp.snapshot import Snapshot
from hoisql.sql.problems import Edit, Problem, apply_edits

_KEYSTROKE_GAP_SECONDS = 0.4


class Mark:
    """A span that moves with the edits around it. It is empty once all of it was replaced."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.original = text[start:end]
        self._unique = text.count(self.original) == 1

    def follow(self, edit: Edit) -> None:
        growth = len(edit.text) - (edit.end - edit.start)
        if self.start >= edit.start:
            self.start = max(self.start, edit.end) + growth
        if self.end > edit.start:
            self.end = self.end + growth if self.end > edit.end else edit.start
        self.end = max(self.start, self.end)

    def unedited_start(self, text: str) -> int | None:
        """Where the marked text is now, even after it was cut and pasted elsewhere."""
        if text[self.start : self.end] == self.original:
            return self.start
        if self._unique and text.count(self.original) == 1:
            return text.index(self.original)
        return None


@dataclass(frozen=True)
class Findings:
    snapshot: Snapshot
    problems: list[Problem]
    unapproved: str | None = None
    """The name of the connection, if all that is known is that it awaits approval."""


class Document:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.is_open = True
        self.typing = False
        """The last change was one of a run of keystrokes."""
        self.asking: set[str] = set()
        """The questions that are being answered."""
        self.run_problems: dict[str, Problem] = {}
        """What running a statement showed, by its text, with offsets into that text."""
        self.checking: asyncio.Task[None] | None = None
        self.findings: Findings | None = None
        """Those that were published, for as long as they hold."""
        self.reported = False
        """Diagnostics have been published, of any version."""
        self.stale = False
        """Something has changed since the check in hand began."""
        self.editing = asyncio.Lock()
        self.synced = asyncio.Event()
        """Clear from the server's own edit until the client reports the change."""
        self.synced.set()
        self._changed_at = 0.0
        self._marks: WeakSet[Mark] = WeakSet()

    def mark(self, start: int, end: int) -> Mark:
        mark = Mark(self.snapshot.text, start, end)
        self._marks.add(mark)
        return mark

    def use_dialect(self, dialect: Dialect) -> None:
        if dialect != self.snapshot.dialect:
            self.snapshot = replace(self.snapshot, dialect=dialect)

    def change(self, version: int, changes: Iterable[lsp.TextDocumentContentChangeEvent]) -> None:
        size = 0
        for change in changes:
            edits = self._edits(change)
            size += sum(edit.end - edit.start + len(edit.text) for edit in edits)
            for mark in self._marks:
                for edit in reversed(edits):
                    mark.follow(edit)
            text = apply_edits(self.snapshot.text, edits)
            self.snapshot = replace(self.snapshot, version=version, text=text)
        now = time.monotonic()
        # A Vietnamese input method replaces a letter at a time, which makes two characters.
        self.typing = size <= 2 and now - self._changed_at < _KEYSTROKE_GAP_SECONDS
        self._changed_at = now
        self.synced.set()

    def _edits(self, change: lsp.TextDocumentContentChangeEvent) -> list[Edit]:
        text = self.snapshot.text
        if not isinstance(change, lsp.TextDocumentContentChangePartial):
            return differences(text, change.text)
        start, end = self.snapshot.positions.span(change.range)
        if start == end or not change.text:
            return [Edit(start, end, change.text)]
        # A formatter may replace the whole text to change a few lines.
        return differences(text[start:end], change.text, offset=start)
