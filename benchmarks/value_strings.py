"""Building, opening and searching an index of real names, titles and places."""

import pickle
import random
import sqlite3
import statistics
import string
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path

from rapidfuzz import fuzz, process

import hoisql
from benchmarks.common import in_new_process, peak_mb, percentile, read_rows, report, seconds
from benchmarks.value_baseline import ChessIndex
from hoisql.grounding.values import ValueFinder
from hoisql.tasks import Task
from hoisql.text.encoder import shared_encoder
from hoisql.text.folding import fold

_QUERIES = 500
_BASELINE_QUERIES = 100  # Its look-ups are slow.
_COLUMNS = 20_000
_COLUMNS_OF_A_TABLE = 20

Query = tuple[str, str]
"""What is typed, and the value that it means."""


@dataclass(frozen=True)
class Figures:
    build_seconds: float
    memory_mb: float
    disk_mb: float
    open_ms: float
    lookup_ms: float
    recall: float


def compare(data: Path, folder: Path, count: int) -> None:
    values = sample_strings(data, count)
    queries = mistyped(values, _QUERIES)
    path = _database_of([values], folder / "strings.sqlite")
    ours = in_new_process(_measure_hoisql, path, queries)
    chess = in_new_process(_measure_chess, values, folder, queries[:_BASELINE_QUERIES])
    rows = [
        [title, f"{theirs:.2f}", f"{own:.2f}", f"{theirs / own:.0f}x"]
        for title, theirs, own in (
            ("Build and save, s (ours reads SQLite too)", chess.build_seconds, ours.build_seconds),
            ("Peak memory added by the build, MB", chess.memory_mb, ours.memory_mb),
            ("Disk, MB", chess.disk_mb, ours.disk_mb),
            ("Open, ms", chess.open_ms, ours.open_ms),
            ("Look-up, mean ms", chess.lookup_ms, ours.lookup_ms),
        )
    ]
    rows.append(["Recall@5, no accents, one typo", f"{chess.recall:.1%}", f"{ours.recall:.1%}", ""])
    report(f"{count:,} strings", ("Measure", "CHESS's LSH", "HoiSQL", "Ratio"), rows)
    _compare_with_scans(values, queries, ours)


def measure_scale(data: Path, folder: Path, count: int) -> None:
    values = many_strings(data, count)
    queries = mistyped(values, _QUERIES)
    questions = [row["question"] for row in read_rows(data / "vietnamese_questions.jsonl")]
    rows = []
    for columns in (_COLUMNS, 1):
        split = [values[start::columns] for start in range(columns)]
        path = _database_of(split, folder / f"scale-{columns}.sqlite")
        ours = in_new_process(_measure_hoisql, path, queries)
        figures = ours.build_seconds, ours.memory_mb, ours.disk_mb, ours.open_ms, ours.lookup_ms
        cells = [f"{figure:.1f}" for figure in (*figures, _question_ms(path, questions))]
        rows.append([columns, *cells, f"{ours.recall:.1%}"])
    header = "Columns", "Build, s", "Memory, MB", "Disk, MB", "Open, ms", "Look-up, ms"
    report(f"{count:,} values", (*header, "Question, p95 ms", "Recall@5"), rows)


def sample_strings(data: Path, count: int) -> list[str]:
    files = sorted((data / "strings").rglob("*.txt"))
    strings = sorted(
        {line for file in files for line in file.read_text("utf-8").split("\n")} - {""}
    )
    return random.Random(0).sample(strings, min(count, len(strings)))


def many_strings(data: Path, count: int) -> list[str]:
    """Where there are fewer real strings than this, the rest are pairs of them."""
    real, draw = sample_strings(data, count), random.Random(1)
    values = real + [f"{draw.choice(real)} {draw.choice(real)}" for _ in range(count - len(real))]
    draw.shuffle(values)
    return values


def mistyped(values: Sequence[str], count: int) -> list[Query]:
    """Values of six letters or more in Latin script, folded, each with one slip of the hand."""
    draw = random.Random(2)
    typeable = [v for v in values if len(v) >= 6 and fold(v).isascii() and not v.isdigit()]
    return [(_slip(fold(value), draw), value) for value in draw.sample(typeable, count)]


def _slip(text: str, draw: random.Random) -> str:
    at = draw.choice([at for at in range(len(text) - 1) if not text[at].isdigit()] or [0])
    letter, head, tail = draw.choice(string.ascii_lowercase), text[:at], text[at + 1 :]
    swapped = tail[0] + text[at] + tail[1:]
    return head + draw.choice((tail, letter + tail, letter + text[at:], swapped))


def _measure_hoisql(path: Path, queries: Sequence[Query]) -> Figures:
    with hoisql.connect(path) as session:
        before = peak_mb()
        build = seconds(session.index)
        memory = peak_mb() - before
    with hoisql.connect(path) as session:
        opening = seconds(lambda: session.values.search(queries[0][0]))
        lookup, recall = _try(lambda text: [m.value for m in session.values.search(text)], queries)
        disk = sum(file.stat().st_size for file in session.database.cache_dir.rglob("*"))
    return Figures(build, memory, disk / 1e6, opening * 1000, lookup, recall)


def _measure_chess(values: Sequence[str], folder: Path, queries: Sequence[Query]) -> Figures:
    path = folder / "chess.pickle"
    ChessIndex([])  # Imports datasketch.
    before = peak_mb()
    with path.open("wb") as file:
        build = seconds(lambda: pickle.dump(ChessIndex(values), file))
    memory = peak_mb() - before
    loaded: list[ChessIndex] = []
    opening = seconds(lambda: loaded.append(pickle.loads(path.read_bytes())))
    lookup, recall = _try(lambda text: [value for _, value in loaded[0].search(text, 5)], queries)
    return Figures(build, memory, path.stat().st_size / 1e6, opening * 1000, lookup, recall)


def _compare_with_scans(values: Sequence[str], queries: Sequence[Query], ours: Figures) -> None:
    folded = [fold(value) for value in values]

    def scan(scorer: Callable[..., float], text: str) -> list[str]:
        return [values[at] for _, _, at in process.extract(text, folded, scorer=scorer, limit=5)]

    rows = []
    for name, scorer, asked in (
        ("ratio, its fastest", fuzz.ratio, queries),
        ("WRatio, its default", fuzz.WRatio, queries[:50]),
    ):
        lookup, recall = _try(partial(scan, scorer), asked)
        rows.append([name, f"{lookup:.1f}", f"{lookup / ours.lookup_ms:.0f}x", f"{recall:.1%}"])
    header = "Scorer", "Look-up, mean ms", "Times HoiSQL's", "Recall@5"
    report("A RapidFuzz scan of the folded strings", header, rows)


def _try(search: Callable[[str], list[str]], queries: Sequence[Query]) -> tuple[float, float]:
    """Mean milliseconds, and recall."""
    answers: list[list[str]] = []
    took = seconds(lambda: answers.extend(search(typed) for typed, _ in queries))
    hits = [meant in found for (_, meant), found in zip(queries, answers, strict=True)]
    return took * 1000 / len(queries), statistics.fmean(hits)


def _question_ms(path: Path, questions: Sequence[str]) -> float:
    with hoisql.connect(path) as session:
        encoder = shared_encoder(session.settings.model.encoder)
        find = ValueFinder(session.values, session.database, encoder).find
        return percentile((seconds(partial(find, q, Task())) for q in questions), 0.95) * 1000


def _database_of(columns: Sequence[Sequence[str]], path: Path) -> Path:
    with closing(sqlite3.connect(path)) as connection, connection:
        for start in range(0, len(columns), _COLUMNS_OF_A_TABLE):
            own = columns[start : start + _COLUMNS_OF_A_TABLE]
            names = ", ".join(f"name{number} TEXT" for number in range(len(own)))
            connection.execute(f"CREATE TABLE t{start} ({names})")
            marks = ", ".join("?" * len(own))
            connection.executemany(f"INSERT INTO t{start} VALUES ({marks})", zip_longest(*own))
    return path
