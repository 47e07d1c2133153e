"""What the benchmarks share: the data folder, a throwaway home, timing and the report."""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="see docs/benchmarks.md")
    return parser


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def database_file(data: Path, db_id: str) -> Path:
    """The SQLite file of a question's `db_id`, in whichever data set has it."""
    return next(
        path
        for folder in ("databases", "schema_only")
        for path in data.glob(f"*/{folder}/{db_id}.sqlite")
    )


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A throwaway folder, which is also HoiSQL's home unless HOISQL_HOME names one to reuse."""
    with tempfile.TemporaryDirectory(prefix="hoisql-") as folder:
        os.environ.setdefault("HOISQL_HOME", folder)
        yield Path(folder)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile(samples: Iterable[float], share: float) -> float:
    ordered = sorted(samples)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


def report(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table."""
    print(f"\n### {title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
