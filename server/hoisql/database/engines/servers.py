"""What the engines that run as a server share."""

from collections.abc import Collection

from hoisql.config import secrets
from hoisql.config.addresses import ServerAddress
from hoisql.config.definitions import Connection
from hoisql.database.errors import LoginRefused, Unreachable

# The server's own time-out only backs up ours, which should be the one that is reported.
GRACE_SECONDS = 2


def server_address(connection: Connection) -> ServerAddress:
    assert isinstance(connection.address, ServerAddress)
    return connection.address


def known_options(connection: Connection, known: Collection[str]) -> dict[str, str]:
    options = dict(server_address(connection).options)
    for option in options.keys() - known:
        raise Unreachable("database.unknown_option", option=option, known=", ".join(sorted(known)))
    return options


def reflects_every_schema(connection: Connection, own_schema: str) -> bool:
    """Where one server holds unrelated databases, the others are listed only on request."""
    return not own_schema or any("." in pattern for pattern in connection.include)


def cannot_connect(connection: Connection, reason: object, password: str | None) -> Unreachable:
    return Unreachable(
        "database.cannot_connect", url=connection.url, reason=_summary(reason, password)
    )


def login_refused(connection: Connection, reason: object, password: str | None) -> LoginRefused:
    summary = _summary(reason, password)
    if connection.origin == "direct":
        return LoginRefused("database.login_refused", url=connection.url, reason=summary)
    return LoginRefused(
        "database.login_refused_for_name",
        url=connection.url,
        reason=summary,
        name=connection.name,
        variable=secrets.password_variable(connection.name),
    )


def connection_lost(connection: Connection) -> Unreachable:
    return Unreachable("database.connection_lost", url=connection.url)


def _summary(reason: object, password: str | None) -> str:
    """A server chooses its own words, and could repeat what it was sent."""
    text = str(reason).replace(password, "…") if password else str(reason)
    return text.strip().partition("\n")[0][:300]
