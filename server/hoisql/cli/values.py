from typing import TYPE_CHECKING

import click

from hoisql.cli.common import database_options, json_option, print_json, print_table, progress
from hoisql.messages import tr

if TYPE_CHECKING:
    from hoisql.api.session import Session


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 1000), default=5, help="Matches to show.")
@json_option
@database_options
def values(session: "Session", text: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find how the database spells a value, and in which columns."""
    with progress() as task:
        matches = session.find_values(" ".join(text), limit, task=task)
    if as_json:
        print_json(matches)
    elif matches:
        header = tr("values.column"), tr("values.value"), tr("values.score")
        print_table(header, ((f"{m.table}.{m.column}", m.value, f"{m.score:.2f}") for m in matches))
    else:
        click.echo(tr("values.none", text=" ".join(text)), err=True)
