"""From what the user typed to a connection that may be contacted."""

from dataclasses import replace
from pathlib import Path

from hoisql.config import trust
from hoisql.config.addresses import FileAddress, is_url, parse_address
from hoisql.config.definitions import (
    SAMPLE,
    Connection,
    Definitions,
    normal_name,
    read_definitions,
)
from hoisql.config.files import user_file, workspace_file
from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.sample import sample_path

__all__ = [
    "ApprovalNeeded",
    "Connection",
    "approval_text",
    "approve_connection",
    "defined_connection",
    "list_connections",
    "named_connection",
    "needs_approval",
    "resolve_connection",
]


class ApprovalNeeded(HoiSQLError):
    """The workspace defines this connection, and the user has not agreed to it as it now stands."""

    def __init__(self, connection: Connection) -> None:
        self.name = connection.name
        self.target = approval_text(connection)
        super().__init__("config.approval_needed", name=self.name, target=self.target)


def resolve_connection(target: str | Path | None, workspace: Path) -> Connection:
    """By name, path or URL, or the default for None. A relative path starts at `workspace`."""
    if not target:
        return named_connection(_default_name(workspace), workspace)
    if isinstance(target, str) and not is_url(target) and _means_a_name(target, workspace):
        return named_connection(target, workspace)
    address, password = parse_address(str(target), workspace)
    if isinstance(address, FileAddress) and not address.path.is_file():
        raise HoiSQLError("config.no_such_file", path=address.path)
    return _with_privacy_choices(Connection(address.label, address, password=password), workspace)


def named_connection(name: str, workspace: Path) -> Connection:
    """Names only, so that text in a stranger's file can never lead to a path or a host."""
    connection = defined_connection(name, workspace)
    if needs_approval(connection, workspace):
        raise ApprovalNeeded(connection)
    return _with_privacy_choices(connection, workspace)


def defined_connection(name: str, workspace: Path) -> Connection:
    """As its file spells it, approved or not: to show, never to contact."""
    name = normal_name(name)
    if name.lower() == SAMPLE:
        return Connection(SAMPLE, FileAddress(sample_path(), "sqlite"), allow_agent_rows=True)
    known = {connection.name: connection for connection in list_connections(workspace)}
    in_any_case = {key.lower(): connection for key, connection in reversed(known.items())}
    if found := known.get(name) or in_any_case.get(name.lower()):
        return found
    shown = name if name.replace("-", "_").isidentifier() else "…"  # A URL may hold a password.
    raise HoiSQLError("config.unknown_connection", name=shown, known=", ".join([*known, SAMPLE]))


def list_connections(workspace: Path) -> list[Connection]:
    """The user's own, then the workspace's, approved or not. No workspace takes over a name."""
    own = _own().connections
    taken = {name.lower() for name in own}
    shared = [c for c in _shared(workspace).connections.values() if c.name.lower() not in taken]
    return [*own.values(), *shared]


def needs_approval(connection: Connection, workspace: Path) -> bool:
    return connection.origin == "workspace" and not trust.is_approved(connection, workspace)


def approve_connection(name: str, workspace: Path, shown: str | None = None) -> None:
    """`shown` is the `ApprovalNeeded.target` that the user saw: the file may have changed since."""
    connection = defined_connection(name, workspace)
    if shown is not None and shown != approval_text(connection):
        raise ApprovalNeeded(connection)
    if connection.origin == "workspace":
        trust.approve(connection, workspace)


def approval_text(connection: Connection) -> str:
    """Where the connection leads, and what it lets out."""
    terms = [
        tr("config.remote_allowed") if connection.allow_remote_models else "",
        tr("config.agent_rows_allowed") if connection.allow_agent_rows else "",
    ]
    return f"{connection.url} ({'; '.join(filter(None, terms))})" if any(terms) else connection.url


def _own() -> Definitions:
    return read_definitions(user_file(), "user")


def _shared(workspace: Path) -> Definitions:
    return read_definitions(workspace_file(workspace), "workspace")


def _default_name(workspace: Path) -> str:
    for definitions in (_shared(workspace), _own()):
        if definitions.default:
            return definitions.default
        if len(definitions.connections) > 1:
            raise HoiSQLError("config.no_default", known=", ".join(definitions.connections))
        if definitions.connections:
            return next(iter(definitions.connections))
    raise HoiSQLError("config.no_connection")


def _means_a_name(target: str, workspace: Path) -> bool:
    if any(mark in target for mark in "./\\"):
        return False
    names = {SAMPLE, *(connection.name.lower() for connection in list_connections(workspace))}
    return normal_name(target).lower() in names or not (workspace / target).is_file()


def _with_privacy_choices(connection: Connection, workspace: Path) -> Connection:
    """A choice made for a database holds under every name, path and URL that leads to it."""
    everything = [*_own().connections.values(), *_shared(workspace).connections.values()]
    twins = [c for c in everything if c.address.identity == connection.address.identity]
    own = [c for c in twins if c.origin == "user" and connection.origin != "user"]
    hiding = twins if connection.origin == "direct" else own
    return replace(
        connection,
        allow_remote_models=all(c.allow_remote_models for c in [connection, *twins]),
        allow_agent_rows=all(c.allow_agent_rows for c in [connection, *own]),
        include=_narrowed(connection.include, hiding),
        exclude=tuple(dict.fromkeys(p for c in [connection, *hiding] for p in c.exclude)),
        sensitive=tuple(dict.fromkeys(p for c in [connection, *twins] for p in c.sensitive)),
    )


def _narrowed(include: tuple[str, ...], others: list[Connection]) -> tuple[str, ...]:
    """No more than the others let be seen between them."""
    if not others or not all(c.include for c in others):
        return include
    allowed = tuple(dict.fromkeys(pattern for c in others for pattern in c.include))
    return include if include and set(include) <= set(allowed) else allowed
