"""`hoisql connect`: add, test, list, approve and remove named connections."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from hoisql.cli.common import json_option, print_json, print_table, printable
from hoisql.errors import HoiSQLError
from hoisql.messages import tr


@click.command()
@click.argument("name", required=False)
@click.argument("target", required=False)
@click.option("--user", "personal", is_flag=True, help="Add it for you, in every workspace.")
@click.option("--password-stdin", is_flag=True, help="Read the password from standard input.")
@click.option("--list", "action", flag_value="list", help="List the connections.")
@click.option("--approve", "action", flag_value="approve", help="Trust this workspace's NAME.")
@click.option("--remove", "action", flag_value="remove", help="Remove NAME and its password.")
@json_option
def connect(
    name: str | None,
    target: str | None,
    personal: bool,
    password_stdin: bool,
    action: str | None,
    as_json: bool,
) -> None:
    """Add a connection and test it; or list, approve or remove them.

    TARGET is a database file or a SQLAlchemy URL. With NAME alone, that connection is tested.
    A password is asked for when the server wants one, and kept in the keyring.
    """
    workspace = Path.cwd()
    password = sys.stdin.readline().rstrip("\r\n") if password_stdin else None
    if action == "list" or not (name or action):
        _list(workspace, as_json)
        return
    if not name or (action and target):
        raise HoiSQLError("connect.one_name", option=f"--{action}")
    if action == "approve":
        message = _approve(name, workspace)
    elif action == "remove":
        message = _remove(name, workspace)
    elif target:
        message = _add(name, target, password, workspace, personal)
    else:
        message = _test(name, password, workspace, personal)
    if as_json:
        print_json({"message": message})
    else:
        click.echo(printable(message))


def _list(workspace: Path, as_json: bool) -> None:
    from hoisql.config.connections import list_connections, needs_approval

    listed = [(c, not needs_approval(c, workspace)) for c in list_connections(workspace)]
    if as_json:
        print_json(
            [{"name": c.name, "url": c.url, "origin": c.origin, "approved": ok} for c, ok in listed]
        )
    elif listed:
        states = {
            ("user", True): tr("connect.state_own"),
            ("workspace", True): tr("connect.state_approved"),
            ("workspace", False): tr("connect.state_unapproved"),
        }
        header = tr("connect.name"), tr("connect.target"), tr("connect.state")
        print_table(header, [(c.name, c.url, states[c.origin, ok]) for c, ok in listed])
    else:
        click.echo(tr("config.no_connection"))


def _approve(name: str, workspace: Path) -> str:
    from hoisql.config.connections import approval_text, approve_connection, defined_connection

    target = approval_text(defined_connection(name, workspace))
    approve_connection(name, workspace, shown=target)
    return tr("connect.approved", name=name, target=target)


def _remove(name: str, workspace: Path) -> str:
    from hoisql.config.registry import remove

    return tr("connect.removed", name=name, path=remove(name, workspace))


def _add(name: str, target: str, password: str | None, workspace: Path, personal: bool) -> str:
    from hoisql.database.setup import add_connection

    def add(secret: str | None) -> Path:
        return add_connection(name, target, secret, workspace, personal=personal)

    return tr("connect.added", name=name, path=_asking_for_password(add, password))


def _test(name: str, password: str | None, workspace: Path, personal: bool) -> str:
    from hoisql.config.addresses import is_url, parse_address
    from hoisql.config.connections import ApprovalNeeded, approve_connection, named_connection
    from hoisql.config.definitions import suggested_name
    from hoisql.database.setup import change_password, try_connection

    if is_url(name) or Path(name).suffix or Path(name).parent.name:
        label = parse_address(name, workspace)[0].label
        return _add(suggested_name(label), name, password, workspace, personal)
    try:
        connection = named_connection(name, workspace)
    except ApprovalNeeded as needed:
        question = printable(tr("connect.approve_question", name=name, target=needed.target))
        if not (sys.stdin.isatty() and click.confirm(question, err=True)):
            raise
        approve_connection(name, workspace, shown=needed.target)
        connection = named_connection(name, workspace)
    _asking_for_password(
        lambda secret: (
            change_password(connection, secret) if secret else try_connection(connection)
        ),
        password,
    )
    return tr("connect.works", name=connection.name, target=connection.url)


def _asking_for_password(attempt: Callable[[str | None], object], password: str | None) -> object:
    from hoisql.database.errors import LoginRefused

    try:
        return attempt(password)
    except LoginRefused:
        if password or not sys.stdin.isatty():
            raise
    return attempt(click.prompt(tr("connect.password"), hide_input=True, err=True))
