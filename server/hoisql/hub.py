"""Finds a pretrained model on disk, downloading it with progress the first time."""

import io
from pathlib import Path
from typing import Any

from hoisql.errors import Cancelled, HoiSQLError
from hoisql.messages import tr
from hoisql.tasks import Task

# Weights as safetensors alone: the other formats repeat them, and pickles can run code.
_WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.codes", "*.jinja"]
_UNWANTED = ["*/*"]


def model_folder(name: str, task: Task) -> Path:
    """The folder of `name`, which is a folder already or a model on the Hugging Face hub."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    return downloaded_folder(name) or _download(name, task)


def downloaded_folder(name: str) -> Path | None:
    """The model's folder if all of it is on disk. Never uses the network."""
    from huggingface_hub import snapshot_download

    try:
        return Path(
            snapshot_download(
                name, allow_patterns=_WANTED, ignore_patterns=_UNWANTED, local_files_only=True
            )
        )
    except (OSError, ValueError):
        return None


def _download(name: str, task: Task) -> Path:
    from huggingface_hub import snapshot_download
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> bool:
            if self.unit == "B" and self.total:
                done, total = round(self.n / 1e6), round(self.total / 1e6)
                message = tr("models.downloading", name=name, done=done, total=total)
                task.report(message, self.n / self.total)
            return True

    task.report(tr("models.finding", name=name))
    try:
        return Path(
            snapshot_download(
                name, allow_patterns=_WANTED, ignore_patterns=_UNWANTED, tqdm_class=Progress
            )
        )
    except Cancelled:
        raise
    except Exception as error:  # The hub lets the errors of its HTTP client through.
        reason = str(error).strip().partition("\n")[0]
        raise HoiSQLError("models.download_failed", name=name, reason=reason) from error
