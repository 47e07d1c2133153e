"""Where HoiSQL keeps its files. `HOISQL_HOME` moves all of them to one folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("hoisql", appauthor=False)


def config_dir() -> Path:
    return _folder("config", _PLATFORM.user_config_path)


def cache_dir() -> Path:
    """Holds what can be rebuilt: catalogs, indexes and embeddings."""
    return _folder("cache", _PLATFORM.user_cache_path)


def data_dir() -> Path:
    return _folder("data", _PLATFORM.user_data_path)


def make_private(folder: Path) -> Path:
    """Create a folder that only its owner can read, since caches hold the user's data."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _folder(kind: str, platform_default: Path) -> Path:
    home = os.environ.get("HOISQL_HOME")
    return Path(home).expanduser() / kind if home else platform_default
