"""Finds what a lens stood on. An editor keeps showing old lenses for a moment after an edit."""

import zlib
from collections import Counter
from collections.abc import Iterable

from lsprotocol import types as lsp

from hoisql.lsp.arguments import Place
from hoisql.lsp.snapshot import Snapshot
from hoisql.sql.comments import Question
from hoisql.sql.statements import Statement


def anchors(parts: Iterable[Question | Statement]) -> dict[str, int]:
    """For each text that only one of them has. Its copies could not be told from it."""
    counts = Counter(part.text for part in parts)
    return {
        text: zlib.crc32(text.encode(errors="replace"))
        for text, count in counts.items()
        if count == 1
    }


def present_position(snapshot: Snapshot, place: Place) -> lsp.Position:
    """Where the anchored text is now. If it was edited itself, the position is all there is."""
    if place.anchor is not None:
        parts: list[Question | Statement] = [*snapshot.questions, *snapshot.statements]
        known = anchors(parts)
        for part in parts:
            if known.get(part.text) == place.anchor:
                return snapshot.positions.position(part.start)
    return place.position
