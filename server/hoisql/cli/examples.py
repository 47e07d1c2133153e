from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from hoisql.cli.common import (
    database_options,
    db_option,
    json_option,
    print_json,
    print_table,
    printable,
    progress,
    sql_argument,
)
from hoisql.config.addresses import Dialect
from hoisql.errors import HoiSQLError
from hoisql.examples.example import Example, database_key, question_key
from hoisql.messages import tr

if TYPE_CHECKING:
    from hoisql.api.session import Session
    from hoisql.examples.records import Broken

_FAULTS_SHOWN = 20


@click.group()
def examples() -> None:
    """Manage the team's examples, which are kept in hoisql-examples.jsonl."""


@examples.command("list")
@db_option
@json_option
def list_(db: str | None, as_json: bool) -> None:
    """Show the saved and imported examples, and name any broken line."""
    from hoisql.examples.saved import read_saved

    saved, faults = read_saved(Path.cwd())
    _report(faults)
    shown = _on_database(saved, db)
    if as_json:
        print_json(shown)
    elif shown:
        header = tr("examples.line"), tr("examples.database"), tr("examples.question"), "SQL"
        print_table(
            header, ((e.line, e.database, e.question, " ".join(e.sql.split())) for e in shown)
        )
    else:
        click.echo(tr("examples.none_yet"), err=True)


@examples.command()
@click.argument("question")
@click.argument("sql")
@json_option
@database_options
def add(session: "Session", question: str, sql: str, as_json: bool) -> None:
    """Check SQL against the database, and save it as the answer to QUESTION.

    With - for SQL, it is read from standard input.
    """
    path, line, updated = session.save_example(question, sql_argument(sql))
    if as_json:
        print_json({"path": path, "line": line, "updated": updated})
    elif updated:
        click.echo(tr("examples.updated", path=path.name, line=line))
    else:
        click.echo(tr("examples.saved", path=path.name, line=line))


@examples.command()
@click.argument("question", required=False)
@click.option("--line", "lines", type=int, multiple=True, help="A line that `list` shows.")
@click.option("--imported", is_flag=True, help="Every imported example.")
@db_option
@json_option
def remove(
    question: str | None, lines: tuple[int, ...], imported: bool, db: str | None, as_json: bool
) -> None:
    """Remove the example that asks QUESTION, or those that the options name."""
    from hoisql.examples.saved import read_saved, remove_examples

    if not (question or lines or imported):
        raise HoiSQLError("examples.remove_what")
    unwanted = [
        example
        for example in _on_database(read_saved(Path.cwd())[0], db)
        if (not question or question_key(example.question) == question_key(question))
        and (not lines or example.line in lines)
        and (not imported or example.origin == "imported")
    ]
    if not unwanted:
        raise HoiSQLError("examples.no_such_example")
    if question and len(unwanted) > 1:
        where = ", ".join(f"{e.line} ({e.database})" for e in unwanted)
        raise HoiSQLError("examples.on_several_databases", lines=where)
    remove_examples(Path.cwd(), unwanted)
    if as_json:
        print_json(unwanted)
    else:
        click.echo(tr("examples.removed", count=len(unwanted)))


@examples.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--db", help="The database of the examples that name none. They are checked on it.")
@click.option("--dialect", type=click.Choice(get_args(Dialect)), help="If the files do not say.")
@json_option
def import_(
    files: tuple[Path, ...], db: str | None, dialect: Dialect | None, as_json: bool
) -> None:
    """Add examples from Spider, BIRD, ViText2SQL, JSON Lines, CSV or .sql files."""
    from contextlib import ExitStack

    from hoisql.api.session import connect
    from hoisql.config.load import load_settings
    from hoisql.examples.importing import gather
    from hoisql.examples.pool import ExamplePool
    from hoisql.examples.saved import save_examples

    workspace = Path.cwd()
    settings = load_settings(workspace)
    with ExitStack() as stack:
        database = stack.enter_context(connect(db)).database if db else None
        found, faults = gather(files, database, dialect, stack.enter_context(progress()))
    _report(faults)
    if not found:
        raise HoiSQLError("examples.nothing_to_import")
    changes = save_examples(workspace, found)
    counts = {
        "added": changes.added,
        "updated": changes.updated,
        "unchanged": len(found) - changes.added - changes.updated,
        "skipped": len(faults),
    }
    if as_json:
        print_json(counts)
    else:
        click.echo(tr("examples.imported", **counts))
    with progress() as task:
        ExamplePool.for_workspace(workspace, settings).prepare(task)


def _on_database(saved: list[Example], db: str | None) -> list[Example]:
    """`db` may also be a name that only the examples know, as an imported set's are."""
    from hoisql.config.connections import resolve_connection

    if db is None:
        return saved
    if database_key(db) not in {database_key(example.database) for example in saved}:
        db = resolve_connection(db, Path.cwd()).name
    return [example for example in saved if database_key(example.database) == database_key(db)]


def _report(faults: Iterable["Broken"]) -> None:
    messages = [printable(fault.message) for fault in faults]
    for message in messages[:_FAULTS_SHOWN]:
        click.echo(message, err=True)
    if len(messages) > _FAULTS_SHOWN:
        click.echo(tr("examples.more_faults", count=len(messages) - _FAULTS_SHOWN), err=True)
