"""Writes a training set, and the adapter trained on it, into a new folder."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import msgspec

from hoisql.api.session import Session
from hoisql.errors import HoiSQLError
from hoisql.examples.example import Example
from hoisql.tasks import Task
from hoisql.tuning.conversations import build_conversations
from hoisql.tuning.noise import Noise

_TRAINING_SET = "train.jsonl"


@dataclass(frozen=True)
class Training:
    model: str
    epochs: int


@dataclass(frozen=True)
class Tuned:
    training_set: Path
    examples: int
    skipped: list[str]
    adapter: Path | None = None
    loss: tuple[float, float] | None = None
    """The means of the first and of the last tenth of the steps."""


def finetune(
    cases: Sequence[Example],
    open_session: Callable[[str], Session],
    folder: Path,
    noise: Noise,
    training: Training | None,
    task: Task,
) -> Tuned:
    folder = folder.resolve()
    with _appearing_whole(folder) as draft:
        conversations, skipped = build_conversations(cases, open_session, noise, task)
        records = [{"messages": messages} for messages in conversations]
        (draft / _TRAINING_SET).write_bytes(msgspec.json.Encoder().encode_lines(records))
        if not training:
            return Tuned(folder / _TRAINING_SET, len(conversations), skipped)
        from hoisql.models.lora import train_adapter

        losses = train_adapter(training.model, conversations, draft, training.epochs, task)
        tenth = max(1, len(losses) // 10)
        loss = fmean(losses[:tenth]), fmean(losses[-tenth:])
        return Tuned(folder / _TRAINING_SET, len(conversations), skipped, folder, loss)


@contextmanager
def _appearing_whole(folder: Path) -> Iterator[Path]:
    """A draft that only its owner can read, since prompts hold stored values."""
    try:
        if folder.exists():
            raise HoiSQLError("tuning.folder_exists", folder=folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as draft:
            yield Path(draft)
            Path(draft).rename(folder)
    except OSError as error:
        raise HoiSQLError("tuning.unwritable", folder=folder, reason=error.strerror) from error
