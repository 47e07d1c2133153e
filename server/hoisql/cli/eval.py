from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hoisql.cli.common import (
    db_option,
    json_option,
    print_json,
    print_table,
    printable,
    progress,
    tuning_options,
)
from hoisql.messages import tr

if TYPE_CHECKING:
    from hoisql.evaluation.report import Figures, Report

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("questions", type=_FILE, required=False)
@db_option
@click.option(
    "--databases",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with a file for each db_id. Without it, a db_id is a connection's name.",
)
@click.option("--examples", type=_FILE, help="Choose examples from this file alone.")
@click.option("--limit", type=click.IntRange(1), help="Ask a seeded sample of this many.")
@json_option
@tuning_options
def eval(
    questions: Path | None,
    db: str | None,
    databases: Path | None,
    examples: Path | None,
    limit: int | None,
    as_json: bool,
    overrides: Mapping[str, Mapping[str, object]],
) -> None:
    """Measure accuracy on a file of questions with their SQL.

    QUESTIONS is a Spider, BIRD, JSON Lines, CSV or .sql file; by default, your saved examples.
    Replies are cached, so a run that was stopped goes on where it was.
    """
    from hoisql.api.session import Session, connect
    from hoisql.evaluation.runner import database_in, evaluate, sample
    from hoisql.examples.formats import read_examples
    from hoisql.examples.pool import ExamplePool
    from hoisql.examples.saved import saved_file

    cases, broken = read_examples(questions or saved_file(Path.cwd()))
    pool = examples and ExamplePool.from_file(examples)

    def open_session(name: str) -> Session:
        target = db or (database_in(databases, name) if databases else name)
        session = connect(target, overrides=overrides)
        if pool:
            pool.settings, session.examples = session.settings, pool
        return session

    with progress() as task:
        report = evaluate(sample(cases, limit), open_session, task)
    report.skipped.extend(fault.message for fault in broken)
    if as_json:
        print_json(report)
    else:
        _print_report(report)


def _print_report(report: Report) -> None:
    for miss in report.misses:
        click.echo(printable(f"✗ [{miss.database}] {miss.question}"))
        for mark, text in ("+", miss.gold), ("-", miss.sql), ("!", miss.error):
            if text:
                click.echo(printable(f"  {mark} {' '.join(text.split())}"))
    for reason in report.skipped:
        click.echo(printable(reason), err=True)
    groups = {**report.by_difficulty, tr("evaluation.all"): report.overall}
    rows = ([name, *_cells(figures)] for name, figures in groups.items())
    click.echo()
    print_table(["", *tr("evaluation.header").split(", ")], rows)


def _cells(figures: Figures) -> list[str]:
    low, high = figures.interval
    shares = figures.exact_match, figures.valid, figures.table_recall, figures.column_recall
    return [
        str(figures.questions),
        f"{figures.accuracy:.0%} ({low:.0%}-{high:.0%})",
        *(f"{share:.0%}" for share in shares),
        f"{figures.calls:.1f}",
        f"{figures.tokens:.0f}",
        f"{figures.seconds:.1f}",
    ]
