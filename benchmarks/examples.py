"""How often each strategy's examples have the gold query's shape, and how long choosing takes.

The pools are Spider's training questions and the questions are its dev set, on other databases.
"""

import argparse
import json
import random
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.common import argument_parser, percentile, read_rows, report, scratch_home, seconds
from hoisql import ExamplePool
from hoisql.config.load import load_settings
from hoisql.config.settings import Settings
from hoisql.examples.strategies import NEED_A_MODEL, STRATEGIES
from hoisql.text.encoder import shared_encoder

Rows = list[dict[str, Any]]

LOCAL = [name for name in STRATEGIES if name not in NEED_A_MODEL]
RIVALS = ["vir2", "vir2-plus"]

# The measure is written apart from the product's own idea of a shape.
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"|`[^`]*`")
_JOIN_CONDITION = re.compile(r"\b(?:on|and) \w+\.\w+ ?= ?\w+\.\w+")
_SHAPE = re.compile(
    r"\b(?:select|where|group by|having|order by|limit|union|intersect|except"
    r"|count|sum|avg|min|max|like|between|not|in)\b|[<>!]=?|="
)


@cache
def shape(sql: str) -> tuple[str, ...]:
    """Clause keywords, aggregates and comparison operators in their order, without joins."""
    code = " ".join(_QUOTED.sub("value", sql.lower()).split())
    return tuple(_SHAPE.findall(_JOIN_CONDITION.sub("", code)))


def unaccented(rows: Rows) -> Rows:
    def strip(text: str) -> str:
        letters = unicodedata.normalize("NFD", text).replace("đ", "d").replace("Đ", "D")
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    return [row | {"question": strip(row["question"])} for row in rows]


def languages(data: Path) -> dict[str, tuple[Rows, Rows]]:
    """The pool and the questions, in each way of typing."""
    pool, questions, english_pool, english_questions = (
        read_rows(data / f"spider/{name}.jsonl") for name in ("train_vi", "dev_vi", "train", "dev")
    )
    return {
        "Vietnamese": (pool, questions),
        "No accents": (unaccented(pool), unaccented(questions)),
        "English": (english_pool, english_questions),
    }


def pool_file(rows: Rows, folder: Path) -> Path:
    path = folder / "pool.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def measure(trials: Sequence[tuple[ExamplePool, Rows]], strategies: Sequence[str]) -> list[str]:
    """For each strategy: the precision of 3 examples, and how often at least one has the shape."""
    hits: dict[str, list[int]] = {strategy: [] for strategy in strategies}
    for pool, questions in trials:
        for row in questions:
            for strategy in strategies:
                chosen = pool.select(row["question"], 3, strategy)
                hits[strategy].append(sum(shape(e.sql) == shape(row["sql"]) for e in chosen))
    return [f"{mean(own) / 3:.0%} / {mean(map(bool, own)):.0%}" for own in hits.values()]


def compare_strategies(options: argparse.Namespace, folder: Path, settings: Settings) -> None:
    strategies = list(STRATEGIES) if options.model else LOCAL
    columns = {}
    for language, (rows, questions) in languages(options.data).items():
        pool = ExamplePool.from_file(pool_file(rows, folder), settings)
        asked = random.Random(0).sample(questions, min(options.limit, len(questions)))
        title = f"{language} (pool {len(rows):,}, {len(asked)} questions)"
        columns[title] = measure([(pool, asked)], strategies)
    table = zip(strategies, *columns.values(), strict=True)
    report("Shape precision / at least one of 3", ["Strategy", *columns], table)


def compare_pools(options: argparse.Namespace, folder: Path, settings: Settings) -> None:
    """A small pool is drawn five times, and each draw gets a fifth of the questions."""
    starter = ExamplePool.for_workspace(folder, settings)
    columns = {}
    sizes = 5, 20, 50, 200
    for language, (rows, questions) in languages(options.data).items():
        draw, cells = random.Random(0), []
        questions = draw.sample(questions, min(options.limit, 250))
        for size in sizes:
            trials = [
                (ExamplePool.from_file(pool_file(draw.sample(rows, size), folder), settings), part)
                for part in (questions[start::5] for start in range(5))
            ]
            cells.append(measure(trials, RIVALS))
        cells.append(measure([(starter, questions)], RIVALS))
        for strategy, column in zip(RIVALS, zip(*cells, strict=True), strict=True):
            columns[f"{language}, {strategy}"] = column
    table = zip([*sizes, "starter"], *columns.values(), strict=True)
    report("Other pools: shape precision / at least one of 3", ["Pool", *columns], table)


def time_selection(options: argparse.Namespace, folder: Path, settings: Settings) -> None:
    sets = languages(options.data)
    rows = [row for pool, _ in sets.values() for row in pool]
    rows += read_rows(options.data / "bird/dev_schema_only.jsonl")
    path = pool_file(rows[:10_000], folder)
    questions = [row["question"] for row in sets["Vietnamese"][1][: min(options.limit, 200)]]
    for question in questions:
        shared_encoder(settings.model.encoder).encode_one(question)

    def open_and_select(strategy: str) -> None:
        ExamplePool.from_file(path, settings).select(questions[0], 3, strategy)

    pool, table = ExamplePool.from_file(path, settings), []
    for strategy in LOCAL:
        pool.select(questions[0], 3, strategy)
        times = [1000 * seconds(partial(pool.select, q, 3, strategy)) for q in questions]
        opening = seconds(partial(open_and_select, strategy))
        table.append(
            [strategy, *(f"{percentile(times, s):.1f}" for s in (0.5, 0.95)), f"{opening:.2f}"]
        )
    header = "Strategy", "Median ms", "p95 ms", "Reopening the stored pool, s"
    report(f"Selection once the question is embedded, pool of {len(pool):,}", header, table)


PARTS = {"strategies": compare_strategies, "pools": compare_pools, "timing": time_selection}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=PARTS, help="one part")
    parser.add_argument("--model", help="also run astres and skill-knn, with this model")
    parser.add_argument("--limit", type=int, default=1000, help="questions in each language")
    options = parser.parse_args()
    with scratch_home() as folder:
        settings = load_settings(
            folder, {"model": {"name": options.model}} if options.model else {}
        )
        for name in [options.only] if options.only else PARTS:
            PARTS[name](options, folder, settings)


if __name__ == "__main__":
    main()
