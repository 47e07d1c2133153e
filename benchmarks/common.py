"""What the benchmarks share: the data folder, a throwaway home, timing and the report."""

import argparse
import json
import multiprocessing
import os
import resource
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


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


@contextmanager
def instant_model(reply: str) -> Iterator[None]:
    """Makes the model an endpoint on loopback that always gives this reply at once."""
    with import_module("tests.support.endpoint").ScriptedEndpoint() as endpoint:
        endpoint.replies = [reply]
        os.environ.update(HOISQL_MODEL="instant", HOISQL_MODEL_URL=endpoint.url)
        yield


def postgres_server() -> Any:
    """A context manager for a throwaway server on loopback."""
    return import_module("tests.support.servers").PostgresServer()


def in_new_process(measure: Callable[..., T], *arguments: object) -> T:
    """So that its peak memory is its own: a process forked from a large one starts at that size."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(measure, *arguments).result()


def peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


async def seconds_awaited(request: Callable[[], Awaitable[object]]) -> float:
    """Until its reply, which must not be empty."""
    start = time.perf_counter()
    assert await request()
    return time.perf_counter() - start


def percentile(samples: Iterable[float], share: float) -> float:
    ordered = sorted(samples)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


def report(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table."""
    print(f"\n### {title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
