"""What the engines that live in a file share."""

from pathlib import Path

from hoisql.config.addresses import FileAddress
from hoisql.config.definitions import Connection
from hoisql.database.errors import Unreachable


def existing_file(connection: Connection) -> Path:
    assert isinstance(connection.address, FileAddress)
    if not connection.address.path.is_file():
        raise Unreachable("config.no_such_file", path=connection.address.path)
    return connection.address.path


def file_version(connection: Connection) -> str | None:
    """Changes with every write, even one that is still in the log. None for a server."""
    if not isinstance(connection.address, FileAddress):
        return None
    path = connection.address.path
    return " ".join(_stamp(Path(f"{path}{suffix}")) for suffix in ("", "-wal", ".wal"))


def _stamp(path: Path) -> str:
    try:
        stat = path.stat()
    except OSError:
        return ""
    # A reader creates an empty log, which is no change.
    return f"{stat.st_ino}:{stat.st_size}:{stat.st_mtime_ns}" if stat.st_size else ""
