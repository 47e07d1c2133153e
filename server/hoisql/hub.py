"""Finds a pretrained model on disk, downloading it with progress the first time."""

import io
from pathlib import Path
from typing import Any

from hoisql.errors import Cancelled, HoiSQLError
from hoisql.messages import tr
from hoisql.tasks import Task

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.codes", "*.jinja"]
_WEIGHT_FORMATS = ("*.safetensors", "pytorch_model*.bin")  # Many models are published in both.


def model_folder(name: str, task: Task) -> Path:
    """The folder of `name`, which is the full path of one or a model on the Hugging Face hub."""
    if folder := downloaded_folder(name):
        return folder
    task.report(tr("models.finding", name=name))
    try:
        return _snapshot(name, tqdm_class=_progress_bar(name, task))
    except Cancelled:
        raise
    except Exception as error:  # The hub lets the errors of its HTTP client through.
        reason = str(error).strip().partition("\n")[0]
        raise HoiSQLError("models.download_failed", name=name, reason=reason) from error


def downloaded_folder(name: str) -> Path | None:
    """The model's folder if all of it is on disk. Never uses the network."""
    if Path(name).is_absolute() and Path(name).is_dir():
        return Path(name)  # Only a full path: a workspace's folder must not pose as a hub model.
    try:
        return _snapshot(name, local_files_only=True)
    except (OSError, ValueError):
        return None


def _snapshot(name: str, **options: Any) -> Path:
    from huggingface_hub import snapshot_download

    for weights in _WEIGHT_FORMATS:
        wanted = [*_SMALL_FILES, weights]
        folder = Path(
            snapshot_download(name, allow_patterns=wanted, ignore_patterns="*/*", **options)
        )
        if any(folder.glob(weights)):
            return folder
    raise FileNotFoundError(tr("models.no_weights"))


def _progress_bar(name: str, task: Task) -> type:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **options)

        def update(self, n: float = 1) -> None:
            if super().update(n) and self.unit == "B" and self.total:
                done, total = round(self.n / 1e6), round(self.total / 1e6)
                message = tr("models.downloading", name=name, done=done, total=total)
                task.report(message, self.n / self.total)

    return Bar
