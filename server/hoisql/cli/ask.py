from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from hoisql.cli.common import (
    database_options,
    json_option,
    print_exactly,
    print_json,
    print_note,
    progress,
    tuning_options,
)
from hoisql.cli.run import print_result

if TYPE_CHECKING:
    from hoisql.api.session import Session

_SHOWN_ROWS = 50


@click.command()
@click.argument("question")
@click.option("--evidence", help="A fact that the question relies on, such as a definition.")
@click.option("--run", "show_rows", is_flag=True, help=f"Also print the first {_SHOWN_ROWS} rows.")
@json_option
@tuning_options
@database_options
def ask(
    session: Session, question: str, evidence: str | None, show_rows: bool, as_json: bool
) -> None:
    """Write SQL for a question. Exits with 1 if the query does not run."""
    with progress() as task:
        answer = session.ask(question, evidence, task=task)
    if as_json:
        print_json(answer)
    else:
        print_exactly(f"{answer.sql};")
        print_note(answer.summary)
    if answer.error:
        sys.exit(1)
    if show_rows and answer.row_count and not as_json:
        click.echo()
        print_result(session.run(answer.sql, _SHOWN_ROWS))
