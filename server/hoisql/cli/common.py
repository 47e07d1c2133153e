"""What the commands share: options, progress on stderr, and results on stdout."""

import functools
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from hoisql.tasks import Task

Command = Callable[..., None]

# Flag, then the section and name of the setting that it overrides.
_TUNING = {
    "--mode": ("ask", "mode", str, "fast, or thorough: more calls, for a strong model."),
    "--model": ("model", "name", str, "The language model, for this call only."),
    "--example-selection-strategy": ("examples", "strategy", str, "See docs/examples.md."),
    "--few-shot-examples": ("examples", "count", int, "Examples in the prompt (1-10)."),
    "--vir2-candidate-pool-size": ("examples", "candidate_pool_size", int, "ViR2's M (10-200)."),
    "--vir2-beam-size": ("examples", "beam_size", int, "ViR2's B (1-20)."),
    "--vir2-diversity-weight": ("examples", "diversity_weight", float, "ViR2's λ (0-1)."),
}

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

db_option = click.option("--db", help="A connection's name, a database file or a SQLAlchemy URL.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def database_options(command: Command) -> Command:
    """Adds --db, and calls the command with an open `session`."""

    @db_option
    @functools.wraps(command)
    def with_session(db: str | None, overrides: Any = None, **options: Any) -> None:
        from hoisql.api.session import connect

        with connect(db, overrides=overrides) as session:
            command(session=session, **options)

    return with_session


def tuning_options(command: Command) -> Command:
    """Adds the flags that override settings, and passes them on as `overrides`."""

    @functools.wraps(command)
    def with_overrides(**options: Any) -> None:
        overrides: dict[str, dict[str, object]] = {}
        for section, name, _, _ in _TUNING.values():
            if (value := options.pop(f"{section}_{name}")) is not None:
                overrides.setdefault(section, {})[name] = value
        command(overrides=overrides, **options)

    decorated: Command = with_overrides
    for flag, (section, name, kind, text) in reversed(_TUNING.items()):
        decorated = click.option(flag, f"{section}_{name}", type=kind, help=text)(decorated)
    return decorated


@contextmanager
def progress() -> Iterator[Task]:
    """A task that draws a bar on a terminal, and prints each new step to any other stderr."""
    if not sys.stderr.isatty():
        yield Task(_StepPrinter())
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(20)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        line = bar.add_task("", total=1)

        def draw(message: str, fraction: float | None) -> None:
            bar.update(line, description=printable(message), completed=fraction or 0)

        yield Task(draw)


class _StepPrinter:
    """Keeps a log short: each step once, and what follows its colon as each tenth is done."""

    def __init__(self) -> None:
        self._last: tuple[str, int] | None = None

    def __call__(self, message: str, fraction: float | None) -> None:
        step, _, detail = message.partition(": ")
        tenths = int(fraction * 10) if detail and fraction else 0
        if (step, tenths) != self._last:
            self._last = step, tenths
            print_note(step if fraction is None else message)


def sql_argument(sql: str) -> str:
    """`-` stands for standard input."""
    return sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape") if sql == "-" else sql


def print_note(message: str) -> None:
    """On stderr. It may quote a name or a cell."""
    click.echo(_without_controls(message), err=True)


def print_exactly(text: str) -> None:
    """Byte for byte into a pipe, where click would drop escape codes. Harmless on a terminal."""
    click.echo(_without_controls(text) if sys.stdout.isatty() else text, color=True)


def print_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value, enc_hook=str)))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from tabulate import tabulate

    cells = ([printable(str(cell)) for cell in row] for row in rows)
    titles = [printable(title) for title in header]
    click.echo(tabulate(cells, titles, disable_numparse=True, preserve_whitespace=True))


def printable(text: str) -> str:
    """Stored text may hold line breaks and escape codes, which must not drive the terminal."""
    return (
        text
        if text.isprintable()
        else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    )


def _without_controls(text: str) -> str:
    """Unlike `printable`, it keeps lines, tabs and odd spaces."""
    return _CONTROLS.sub(lambda control: printable(control[0]), text)
