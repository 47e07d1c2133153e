from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hoisql.cli.cases import Cases, case_options
from hoisql.cli.common import json_option, print_json, print_table, printable, progress
from hoisql.messages import tr

if TYPE_CHECKING:
    from hoisql.evaluation.report import Figures, Report


@click.command()
@case_options
@json_option
def eval(cases: Cases, as_json: bool) -> None:
    """Measure accuracy on a file of questions with their SQL.

    QUESTIONS is a Spider, BIRD, JSON Lines, CSV or .sql file; by default, your saved examples.
    Replies are cached, so a run that was stopped goes on where it was.
    """
    from hoisql.evaluation.runner import evaluate

    with progress() as task:
        report = evaluate(cases.chosen, cases.open_session, task)
    report.skipped.extend(cases.broken)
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
