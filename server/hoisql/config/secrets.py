"""Keys and passwords. Each goes only to the endpoint or the account that it was stored for."""

import os
import re
from contextlib import suppress

from hoisql.config.addresses import ServerAddress
from hoisql.config.definitions import Connection, read_definitions
from hoisql.config.files import user_file
from hoisql.config.load import user_settings
from hoisql.config.trust import bound_variables
from hoisql.errors import HoiSQLError
from hoisql.text.folding import fold

_SERVICE = "hoisql"
_KEY_VARIABLE = "HOISQL_API_KEY"


def model_key(url: str) -> str | None:
    key = os.environ.get(_KEY_VARIABLE, "").strip()
    if key and _endpoint(url) == _endpoint(user_settings().model.url or ""):
        return key
    return _read(_endpoint(url))


def store_model_key(url: str, key: str) -> None:
    _store(_endpoint(url), key.strip(), _KEY_VARIABLE)


def forget_model_key(url: str) -> None:
    _forget(_endpoint(url))


def password(connection: Connection) -> str | None:
    """From the URL, else from a variable that is meant for this account, else from the keyring."""
    if connection.password is not None or not isinstance(connection.address, ServerAddress):
        return connection.password
    account = connection.address.account
    accounts = bound_variables() | _variables_of_user_file()
    found = (os.environ.get(name) for name, bound in accounts.items() if bound == account)
    return next(filter(None, found), None) or _read(account)


def store_password(connection: Connection, secret: str) -> None:
    if isinstance(connection.address, ServerAddress):
        _store(connection.address.account, secret, password_variable(connection.name))


def forget_password(connection: Connection) -> None:
    if isinstance(connection.address, ServerAddress):
        _forget(connection.address.account)


def password_variable(name: str) -> str:
    """
    >>> password_variable("bán-hàng")
    'HOISQL_PASSWORD_BAN_HANG'
    """
    return "HOISQL_PASSWORD_" + re.sub(r"\W", "_", fold(name)).upper()


def _variables_of_user_file() -> dict[str, str]:
    return {
        password_variable(name): connection.address.account
        for name, connection in read_definitions(user_file(), "user").connections.items()
        if isinstance(connection.address, ServerAddress)
    }


def _endpoint(url: str) -> str:
    return url.strip().rstrip("/")


def _read(account: str) -> str | None:
    import keyring.errors

    try:
        return keyring.get_password(_SERVICE, account)
    except keyring.errors.KeyringError:
        return None


def _store(account: str, secret: str, variable: str) -> None:
    import keyring.errors

    try:
        keyring.set_password(_SERVICE, account, secret)
    except keyring.errors.KeyringError:
        raise HoiSQLError("config.no_keyring", variable=variable) from None


def _forget(account: str) -> None:
    import keyring.errors

    with suppress(keyring.errors.KeyringError):
        keyring.delete_password(_SERVICE, account)
