"""Where an embedded model's weights are: a whole model, or an adapter and the model under it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from hoisql.errors import HoiSQLError
from hoisql.hub import model_folder
from hoisql.messages import tr
from hoisql.tasks import Task


@dataclass(frozen=True)
class Checkpoint:
    name: str
    base: Path
    adapter: Path | None = None


@contextmanager
def opening(name: str, task: Task) -> Iterator[Checkpoint]:
    """Downloads what is missing. A failure to load it, inside, is explained to the user."""
    folder = model_folder(name, task)
    task.report(tr("models.loading", name=name))
    try:
        if (config := folder / "adapter_config.json").is_file():
            base = json.loads(config.read_bytes())["base_model_name_or_path"]
            yield Checkpoint(name, model_folder(base, task), folder)
        else:
            yield Checkpoint(name, folder)
    except (OSError, ValueError, KeyError, RuntimeError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise HoiSQLError("models.load_failed", name=name, reason=reason) from error
