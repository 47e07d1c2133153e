"""Writing connections into the configuration files, and taking them out again."""

from pathlib import Path
from typing import Any

from hoisql.config import secrets, trust
from hoisql.config.addresses import Address, FileAddress, ServerAddress
from hoisql.config.connections import defined_connection, list_connections
from hoisql.config.definitions import (
    Connection,
    Origin,
    is_network_path,
    normal_name,
    options_barred_from_workspace,
    read_definitions,
)
from hoisql.config.files import editing, user_file, workspace_file
from hoisql.errors import HoiSQLError


def origin_for(name: str, address: Address, workspace: Path) -> Origin:
    """The workspace, unless the name is the user's own or the address may not stand there."""
    is_own = any(c.name == name and c.origin == "user" for c in list_connections(workspace))
    is_barred = options_barred_from_workspace(address) or is_network_path(address.url)
    return "user" if is_own or is_barred else "workspace"


def save(connection: Connection, workspace: Path) -> Path:
    """The user typed this address, so it is approved, and its password variable may go there."""
    import tomlkit

    path = _file_of(connection, workspace)
    key, target = _spelling(connection.address, path.parent)
    with editing(path) as document:
        entries = document.setdefault("connections", tomlkit.table(is_super_table=True))
        entry = entries.setdefault(_key_for(connection.name, entries), {})
        entry.pop("url" if key == "path" else "path", None)
        entry[key] = target
    if connection.origin == "workspace":
        _approve_what_was_typed(connection.name, workspace)
    if isinstance(connection.address, ServerAddress):
        trust.bind_variable(secrets.password_variable(connection.name), connection.address.account)
    return path


def remove(name: str, workspace: Path) -> Path:
    """Its password goes too, unless another connection logs in with it."""
    connection = defined_connection(name, workspace)
    if connection.origin == "direct":
        raise HoiSQLError("config.built_in", name=connection.name)
    path = _file_of(connection, workspace)
    was_trusted = connection.origin == "user" or trust.is_approved(connection, workspace)
    with editing(path) as document:
        del document["connections"][_key_for(connection.name, document["connections"])]
        if normal_name(document.get("default", "")) == connection.name:
            del document["default"]
    trust.revoke(connection.name, workspace)
    if was_trusted and _account(connection) not in map(_account, list_connections(workspace)):
        secrets.forget_password(connection)
    return path


def _approve_what_was_typed(name: str, workspace: Path) -> None:
    """Someone else's entry of that name may also give rows to agents, which nobody typed."""
    saved = read_definitions(workspace_file(workspace), "workspace").connections[name]
    if not saved.allow_agent_rows:
        trust.approve(saved, workspace)


def _file_of(connection: Connection, workspace: Path) -> Path:
    if connection.origin == "user":
        return user_file()
    path = workspace_file(workspace)
    if not path.resolve().is_relative_to(workspace.resolve()):
        raise HoiSQLError("config.linked_file", path=path)
    return path


def _spelling(address: Address, folder: Path) -> tuple[str, str]:
    """A file inside the workspace is written relative to it, so that it works in every clone."""
    if not isinstance(address, FileAddress):
        return "url", address.url
    inside = address.path.is_relative_to(folder.resolve())
    return "path", (
        address.path.relative_to(folder.resolve()) if inside else address.path
    ).as_posix()


def _key_for(name: str, entries: dict[str, Any]) -> str:
    return next((key for key in entries if normal_name(key) == name), name)


def _account(connection: Connection) -> str | None:
    return connection.address.account if isinstance(connection.address, ServerAddress) else None
