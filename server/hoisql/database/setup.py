"""Adding a named connection, which is tested before anything is stored."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from hoisql.config import registry, secrets
from hoisql.config.addresses import parse_address
from hoisql.config.definitions import Connection, checked_name
from hoisql.database.links import Links
from hoisql.tasks import Task

_TEST_SECONDS = 60


def add_connection(
    name: str, target: str, password: str | None, workspace: Path, *, personal: bool = False
) -> Path:
    """Test it, then store it approved, and return the file that now defines it.

    That is the workspace's, unless it is `personal` or says what a workspace may not.
    """
    name = checked_name(name)
    address, in_url = parse_address(target, workspace)
    origin = "user" if personal else registry.origin_for(name, address, workspace)
    from_variable = os.environ.get(secrets.password_variable(name)) or None
    connection = Connection(name, address, origin, password=password or in_url or from_variable)
    try_connection(connection)
    if connection.password and connection.password != from_variable:
        secrets.store_password(connection, connection.password)
    return registry.save(connection, workspace)


def change_password(connection: Connection, password: str) -> None:
    try_connection(replace(connection, password=password))
    secrets.store_password(connection, password)


def try_connection(connection: Connection) -> None:
    """Raises an error that says what is wrong."""
    links = Links(connection, connection.address.dialect, _TEST_SECONDS)
    with closing(links.open()) as link, link.guarded(Task(), _TEST_SECONDS):
        link.schema_version()
