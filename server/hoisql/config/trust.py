"""What the user has agreed to. It is kept with their own configuration, not in a workspace."""

import hashlib
import json
from pathlib import Path

from hoisql.config.definitions import Connection
from hoisql.config.files import editing, read_toml
from hoisql.paths import config_dir


def is_approved(connection: Connection, workspace: Path) -> bool:
    approvals = read_toml(_file()).get("approved", {}).get(str(workspace.resolve()), {})
    return bool(approvals.get(connection.name) == _digest(connection))


def approve(connection: Connection, workspace: Path) -> None:
    """Holds for this folder and this exact definition: any change asks again."""
    with editing(_file()) as document:
        approvals = document.setdefault("approved", {}).setdefault(str(workspace.resolve()), {})
        approvals[connection.name] = _digest(connection)


def revoke(name: str, workspace: Path) -> None:
    with editing(_file()) as document:
        document.get("approved", {}).get(str(workspace.resolve()), {}).pop(name, None)


def bind_variable(variable: str, account: str) -> None:
    """From now on the password in `variable` goes to `account`, and to no other."""
    with editing(_file()) as document:
        document.setdefault("variables", {})[variable] = account


def bound_variables() -> dict[str, str]:
    return dict(read_toml(_file()).get("variables", {}))


def _digest(c: Connection) -> str:
    terms = [c.url, c.allow_remote_models, c.allow_agent_rows, c.include, c.exclude, c.sensitive]
    return hashlib.sha256(json.dumps(terms).encode()).hexdigest()


def _file() -> Path:
    return config_dir() / "trust.toml"
