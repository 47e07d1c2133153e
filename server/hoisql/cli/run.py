from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hoisql.cli.common import (
    database_options,
    json_option,
    print_json,
    print_table,
    progress,
    sql_argument,
)
from hoisql.messages import tr
from hoisql.results.cells import cell_text, json_cell

if TYPE_CHECKING:
    from hoisql.api.session import Session
    from hoisql.database import Result


@click.command()
@click.argument("sql")
@click.option("--max-rows", type=click.IntRange(1), help="Stop after this many rows.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the whole result to a .csv, .xlsx or .json file.",
)
@json_option
@database_options
def run(
    session: Session, sql: str, max_rows: int | None, output: Path | None, as_json: bool
) -> None:
    """Run one query that only reads. With - as SQL, it comes from standard input."""
    sql = sql_argument(sql)
    if output:
        with progress() as task:
            count = session.export(sql, output, task=task)
        click.echo(tr("results.exported", count=count, path=output), err=True)
        return
    result = session.run(sql, max_rows)
    if as_json:
        print_json(vars(result) | {"rows": [list(map(json_cell, row)) for row in result.rows]})
    else:
        print_result(result)
        milliseconds = round(result.seconds * 1000)
        click.echo(tr("results.rows", count=len(result.rows), milliseconds=milliseconds), err=True)


def print_result(result: Result) -> None:
    rows = (["NULL" if cell is None else cell_text(cell) for cell in row] for row in result.rows)
    print_table(result.columns, rows)
    if result.truncated:
        click.echo(tr("results.capped", count=len(result.rows)), err=True)
