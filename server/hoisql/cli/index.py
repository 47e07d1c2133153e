from typing import TYPE_CHECKING

import click

from hoisql.cli.common import database_options, json_option, print_json, print_table, progress
from hoisql.messages import tr

if TYPE_CHECKING:
    from hoisql.api.session import Session


@click.command()
@click.option("--force", is_flag=True, help="Read every column again, changed or not.")
@json_option
@database_options
def index(session: "Session", force: bool, as_json: bool) -> None:
    """Build or refresh the index of values, and show what it leaves out."""
    from hoisql.index.report import explain_omission

    with progress() as task:
        report = session.index(force=force, task=task)
    if as_json:
        print_json(report)
        return
    columns, read = len(report.indexed), report.columns_read
    click.echo(tr("values.summary", values=report.values, columns=columns, read=read))
    if report.left_out:
        click.echo()
        rows = [
            (f"{column.table}.{column.column}", column.values, explain_omission(column.omission))
            for column in report.left_out
            if column.omission
        ]
        print_table((tr("values.left_out"), tr("values.kept"), tr("values.why")), rows)
