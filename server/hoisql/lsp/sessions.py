"""The session behind each connection name, made anew whenever its configuration changes."""

import threading
from pathlib import Path

import msgspec

from hoisql.api.session import Session
from hoisql.config.connections import (
    Connection,
    defined_connection,
    list_connections,
    named_connection,
    resolve_connection,
)
from hoisql.config.definitions import SAMPLE
from hoisql.config.load import load_settings
from hoisql.config.settings import Settings
from hoisql.messages import language, set_language


class Sessions:
    """Its methods read files, so they are called in a thread."""

    def __init__(self, workspace: Path, default: str | None, language: str, locale: str) -> None:
        self.workspace = workspace
        self.default = default
        """A name, path or URL that the user chose. None leaves it to the configuration."""
        self._language = language
        self._locale = locale
        self._open: dict[Connection, Session] = {}
        self._lock = threading.Lock()
        set_language(locale if language == "auto" else language)

    def settings(self) -> Settings:
        """As they are now, and with the language settled."""
        settings = load_settings(self.workspace)
        choices = (self._language, settings.language, self._locale)
        set_language(next(choice for choice in choices if choice != "auto"))
        return msgspec.structs.replace(settings, language=language())

    def named(self) -> list[Connection]:
        """Approved or not: to show, never to contact."""
        return [*list_connections(self.workspace), defined_connection(SAMPLE, self.workspace)]

    def connection(self, name: str | None) -> Connection:
        if name is None:
            return resolve_connection(self.default, self.workspace)
        return named_connection(name, self.workspace)

    def open(self, name: str | None) -> Session:
        """For a name from `-- @db`, or for the default connection."""
        settings, connection = self.settings(), self.connection(name)
        with self._lock:
            session = self._open.get(connection)
            if session is None or session.settings != settings:
                session = Session(connection, settings, self.workspace, wait_for_index=False)
                self._open[connection] = session
            return session

    def forget(self) -> None:
        """After a change that the configuration does not show, such as a new password."""
        with self._lock:
            self._open.clear()
