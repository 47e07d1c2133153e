"""Recall and precision of the values found for real questions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import hoisql
from benchmarks.common import database_file, read_rows, report
from benchmarks.value_baseline import ChessIndex
from hoisql.grounding.values import ValueFinder
from hoisql.index.values import ValueIndex
from hoisql.tasks import Task
from hoisql.text.encoder import shared_encoder
from hoisql.text.folding import search_key

_LITERAL = re.compile(r"""'((?:[^']|'')*)'|"([^"]*)\"""")
_SHOWN = 10
_KEYWORD_WORDS = 3

Stored = tuple[str, str, str]
Finder = Callable[[str], list[Stored]]


@dataclass
class Tally:
    mentions: int = 0
    found: int = 0
    shown: int = 0
    right: int = 0
    plain_questions: int = 0
    left_alone: int = 0

    def add(self, mentions: list[set[Stored]], shown: list[Stored]) -> None:
        """A shown value is right if it spells a wanted one, in whichever column."""
        wanted = {search_key(value) for mention in mentions for _, _, value in mention}
        self.mentions += len(mentions)
        self.found += sum(not mention.isdisjoint(shown) for mention in mentions)
        self.shown += len(shown)
        self.right += sum(search_key(value) in wanted for _, _, value in shown)
        self.plain_questions += not mentions
        self.left_alone += not mentions and not shown

    def cells(self) -> list[str]:
        shares = (
            (self.found, self.mentions),
            (self.right, self.shown),
            (self.left_alone, self.plain_questions),
        )
        return [f"{part / max(whole, 1):.0%} ({part}/{whole})" for part, whole in shares]


def compare(data: Path) -> None:
    typed = read_rows(data / "vietnamese_questions.jsonl")
    sets = {
        "vietnamese_questions, even lines (tuned on)": typed[::2],
        "vietnamese_questions, odd lines": typed[1::2],
        "spider/dev (errors read once)": read_rows(data / "spider/dev.jsonl"),
        "spider/dev_vi": read_rows(data / "spider/dev_vi.jsonl"),
        "bird/dev, odd lines, no evidence": read_rows(data / "bird/dev.jsonl")[1::2],
    }
    header = "Questions", "System", "Recall@10", "Precision", "No value wanted, none shown"
    report("Values in questions", header, _rows(data, sets))


def _rows(data: Path, sets: dict[str, list[dict[str, Any]]]) -> Iterator[list[str]]:
    for title, rows in sets.items():
        tallies = {"CHESS's LSH": Tally(), "HoiSQL": Tally()}
        for db_id, asked in groupby(sorted(rows, key=_database), _database):
            path = database_file(data, db_id)
            stored, ours = open_finder(path)
            finders = _chess_finder(path), ours
            for row in asked:
                for tally, find in zip(tallies.values(), finders, strict=True):
                    tally.add(mentions_of(row, stored), find(row["question"])[:_SHOWN])
        yield from ([title, system, *tally.cells()] for system, tally in tallies.items())


def mentions_of(row: dict[str, Any], stored: dict[str, set[Stored]]) -> list[set[Stored]]:
    """The labelled mentions, or else the gold query's text literals that the database holds."""
    if "values" in row:
        return [set(map(tuple, mention["stored"])) for mention in row["values"]]
    literals = {
        single.replace("''", "'") or double for single, double in _LITERAL.findall(row["sql"])
    }
    return [stored[literal] for literal in sorted(literals) if literal and literal in stored]


@cache
def open_finder(path: Path) -> tuple[dict[str, set[Stored]], Finder]:
    session = hoisql.connect(path)
    session.index()
    encoder = shared_encoder(session.settings.model.encoder)
    finder = ValueFinder(session.values, session.database, encoder)
    return _stored_values(session.values), lambda question: [
        (match.table, match.column, match.value) for match in finder.find(question, Task())
    ]


@cache
def _chess_finder(path: Path) -> Finder:
    """With no model to pick keywords, every run of up to three words is one."""
    stored, _ = open_finder(path)
    search = cache(ChessIndex(stored).search)

    def find(question: str) -> list[Stored]:
        words = [word.strip("?,.\"'") for word in question.split()]
        keywords = {
            " ".join(words[start : start + size])
            for size in range(1, _KEYWORD_WORDS + 1)
            for start in range(len(words))
        }
        scored = [found for text in keywords if len(text) > 2 for found in search(text, 5)]
        best = dict.fromkeys(value for _, value in sorted(scored, reverse=True))
        return [place for value in best for place in sorted(stored[value])]

    return find


def _stored_values(index: ValueIndex) -> dict[str, set[Stored]]:
    stored: dict[str, set[Stored]] = {}
    for record in index.snapshot.columns.values():
        for value in index.snapshot.values(record):
            stored.setdefault(value, set()).add((record.table, record.column, value))
    return stored


def _database(row: dict[str, Any]) -> str:
    return str(row["db_id"])
