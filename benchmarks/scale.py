"""The command line, Python and the language server at three sizes, and how their costs grow.

The sample is the shop that comes with HoiSQL. The large size is a PostgreSQL database with 1,000
tables, a table of 10 million rows and 2 million values, a script of 5,000 lines and a pool of
10,000 examples. Between them lies a tenth of each of those.
"""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

import hoisql
from benchmarks.common import (
    argument_parser,
    in_new_process,
    peak_mb,
    percentile,
    postgres_server,
    read_rows,
    report,
    scratch_home,
    seconds,
    seconds_awaited,
)
from benchmarks.lsp_client import language_server
from benchmarks.typist import Typist, make_script, start_up

_TABLES, _VALUES, _LINES, _POOL = 1000, 2_000_000, 5000, 10_000
_SAMPLE_LINES = 50
_QUESTION_SETS = ("spider/dev", "spider/dev_vi", "vietnamese_questions")
_QUESTIONS_OF_A_SET = 30
_ROUNDS = 40
_QUICK_RUNS = 3

Figures = dict[str, float]


@dataclass(frozen=True)
class Size:
    database: str
    largest_table: str
    lines: int
    workspace: Path
    home: Path
    """Each size has its own, so that none gains from another's caches."""
    questions: list[str]

    @property
    def script(self) -> Path:
        return self.workspace / "script.sql"

    def connect(self) -> hoisql.Session:
        os.environ["HOISQL_HOME"] = str(self.home)
        return hoisql.connect(self.database, workspace=self.workspace)


def measure(size: Size) -> Figures:
    os.environ["HOISQL_HOME"] = str(size.home)
    figures = first_commands(size)
    in_new_process(write_script, size)
    return figures | commands(size) | in_new_process(python, size) | asyncio.run(editor(size))


def first_commands(size: Size) -> Figures:
    """With empty caches."""
    run = partial(_hoisql, size)
    count = f"SELECT COUNT(*) FROM {size.largest_table}"
    figures = {"First `hoisql check`, one statement, s": run("check", text=count)[0]}
    figures["First `hoisql index`, s"], figures["First `hoisql index`, MB"] = run("index")
    figures["First `hoisql explain`, which embeds, s"], _ = run("explain", size.questions[0])
    return figures


def write_script(size: Size) -> None:
    with size.connect() as db:
        size.script.write_text(make_script(db, size.lines), "utf-8")
        db.prepare()


def commands(size: Size) -> Figures:
    def quick(*arguments: str, text: str = "") -> float:
        return median(_hoisql(size, *arguments, text=text)[0] for _ in range(_QUICK_RUNS))

    script = size.script.read_text("utf-8")
    figures = {
        "`hoisql --help`, s": quick("--help"),
        "`hoisql check`, one statement, s": quick("check", text=script.partition(";")[0]),
    }
    for name, arguments in {
        "`hoisql check`, the script": ["check", str(size.script)],
        "`hoisql explain`": ["explain", size.questions[1]],
        "`hoisql run`, all of the largest table": ["run", f"SELECT * FROM {size.largest_table}"],
    }.items():
        figures[f"{name}, s"], figures[f"{name}, MB"] = _hoisql(size, *arguments)
    return figures


def python(size: Size) -> Figures:
    """No question is asked twice, so none of its encoder passes is cached."""
    first, *questions = size.questions
    with size.connect() as db:
        opening = seconds(partial(db.ground, first))
        return {
            "Python: first `ground`, s": opening,
            "Python: `ground`, p95 ms": _p95_ms(_each(db.ground, questions)),
            "Python: `find_values`, p95 ms": _p95_ms(_each(db.find_values, _stored_values(db))),
            "Python: peak MB": peak_mb(),
        }


async def editor(size: Size) -> Figures:
    script, (first, *questions) = size.script.read_text("utf-8"), size.questions[:_ROUNDS]
    starts = await start_up(size.database, size.workspace, script, 1)
    figures = {"Editor: first diagnostics, s": starts[0], "Editor: all diagnostics, s": starts[1]}
    async with language_server(size.database, size.workspace) as client:
        typist = Typist(client, script)
        await typist.open()
        samples = await typist.measure(_ROUNDS)

        async def ask(question: str) -> float:
            uri = f"file:///{abs(hash(question))}.sql"
            await client.open(uri, f"-- ? {question}")
            place = {"uri": uri, "position": {"line": 0, "character": 0}}
            hover = {"textDocument": {"uri": uri}, "position": place["position"]}
            return await seconds_awaited(partial(client.request, "textDocument/hover", hover))

        figures["Editor: first hover on a question, s"] = await ask(first)
        samples["Hover on a question"] = [await ask(question) for question in questions]
        server = psutil.Process(client.pid)
        memory = sum(process.memory_info().rss for process in (server, *server.children()))
    figures |= {f"Editor: {name.lower()}, p95 ms": _p95_ms(s) for name, s in samples.items()}
    return figures | {"Editor: server and worker, MB": memory / 1e6}


def _hoisql(size: Size, *arguments: str, text: str = "") -> tuple[float, float]:
    """Seconds, and peak megabytes. 1 is the exit status of a check that finds errors."""
    database = [] if "--help" in arguments else ["--db", size.database]
    command = [sys.executable, "-m", "hoisql", *arguments, *database]
    log, start = size.workspace / "log", time.perf_counter()
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=size.workspace, stdin=subprocess.PIPE, stdout=output, stderr=output
        )
        assert process.stdin
        with process.stdin:
            process.stdin.write(text.encode())
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) > (arguments[0] == "check"):
        sys.exit(log.read_text())
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def _stored_values(db: hoisql.Session) -> list[str]:
    profiles = (db.values.profile(c.table, c.column) for c in db.index().indexed[:_ROUNDS])
    return [profile.samples[0].lower() for profile in profiles if profile and profile.samples]


def _each(call: Callable[[str], object], texts: Iterable[str]) -> list[float]:
    return [seconds(partial(call, text)) for text in texts]


def _p95_ms(times: Iterable[float]) -> float:
    return 1000 * percentile(times, 0.95)


def _cell(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 10 else f"{figure:.2g}"


def read_questions(data: Path) -> list[str]:
    sets = ([row["question"] for row in read_rows(data / f"{n}.jsonl")] for n in _QUESTION_SETS)
    spread = (own[:: len(own) // _QUESTIONS_OF_A_SET][:_QUESTIONS_OF_A_SET] for own in sets)
    return [question for turn in zip(*spread, strict=True) for question in turn]


def sizes(server: Any, data: Path, folder: Path) -> Iterator[Size]:
    # Not at the top, since a command's peak memory is at least that of the process that starts it.
    from benchmarks.scale_data import LARGE_TABLE, fill_database, write_pool

    homes, questions = Path(os.environ["HOISQL_HOME"]), read_questions(data)

    def size(name: str, database: str, largest_table: str, lines: int) -> Size:
        (folder / name).mkdir()
        return Size(
            database, largest_table, lines, folder / name, homes / f"{name}-home", questions
        )

    yield size("sample", "sample", "chi_tiet_don_hang", _SAMPLE_LINES)
    for name, divisor in ("tenth", 10), ("large", 1):
        generated = size(name, server.create_database(name), LARGE_TABLE, _LINES // divisor)
        fill_database(generated.database, data, _TABLES // divisor, _VALUES // divisor)
        write_pool(generated.workspace, data, name, _POOL // divisor)
        yield generated


def main() -> None:
    data = argument_parser(__doc__).parse_args().data.resolve()
    with scratch_home() as folder, postgres_server() as server:
        columns = [in_new_process(measure, size) for size in sizes(server, data, folder)]
    rows = [
        [name, *(_cell(column[name]) for column in columns), f"{cost / columns[1][name]:.1f}x"]
        for name, cost in columns[2].items()
    ]
    report("Costs by size", ["Measure", "Sample", "A tenth", "Large", "Large / a tenth"], rows)


if __name__ == "__main__":
    main()
