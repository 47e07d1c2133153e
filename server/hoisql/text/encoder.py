"""The sentence encoder: text to unit vectors, by the mean of the token vectors."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hoisql.errors import HoiSQLError
from hoisql.hub import model_folder
from hoisql.messages import tr
from hoisql.tasks import Task
from hoisql.text.tagging import segment

Vectors = NDArray[np.float32]

_BATCH = 32
_MAX_TOKENS = 256
_REMEMBERED = 10_000


class _Network(Protocol):
    width: int

    def token_sums(self, texts: Sequence[str]) -> Vectors: ...


class Encoder:
    """Loads the model at the first call, so holding one costs nothing. Threads may share it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._network: _Network | None = None
        self._loading = threading.Lock()
        self._recent: dict[str, Vectors] = {}

    def load(self, task: Task) -> _Network:
        with self._loading:
            if self._network is None:
                folder = model_folder(self.name, task)
                task.report(tr("models.loading", name=self.name))
                self._network = _open_network(folder, self.name)
            return self._network

    def encode(self, texts: Sequence[str], task: Task | None = None) -> Vectors:
        """One row for each text, in order."""
        task = task or Task()
        network = self.load(task)
        sums = np.empty((len(texts), network.width), np.float32)
        for start in range(0, len(texts), _BATCH):
            task.check()
            sums[start : start + _BATCH] = network.token_sums(texts[start : start + _BATCH])
        vectors: Vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors

    def encode_recurring(self, texts: Sequence[str], task: Task | None = None) -> list[Vectors]:
        """Remembers them: several steps need the same question, and questions share their words."""
        if len(self._recent) > _REMEMBERED:
            self._recent = {}
        recent = self._recent  # Another thread may start afresh meanwhile.
        if missing := [text for text in dict.fromkeys(texts) if text not in recent]:
            recent.update(zip(missing, self.encode(missing, task), strict=True))
        return [recent[text] for text in texts]

    def encode_one(self, text: str) -> Vectors:
        return self.encode_recurring([text])[0]


@cache
def shared_encoder(name: str) -> Encoder:
    """The one copy of an encoder in this process."""
    return Encoder(name)


def _open_network(folder: Path, name: str) -> _Network:
    from safetensors import SafetensorError

    from hoisql.text.bert import Bert, is_plain_bert

    try:
        return Bert(folder, _MAX_TOKENS) if is_plain_bert(folder) else TransformersNetwork(folder)
    except (OSError, ValueError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise HoiSQLError(
            "examples.bad_encoder", name=name, folder=folder, reason=reason
        ) from error


class TransformersNetwork:
    """Any encoder that transformers can load, such as PhoBERT."""

    def __init__(self, folder: Path) -> None:
        import transformers

        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self._model = transformers.AutoModel.from_pretrained(folder, dtype="float32").eval()
        self._reads_whole_words = (folder / "bpe.codes").is_file()  # As PhoBERT does.
        self.width: int = self._model.config.hidden_size

    def token_sums(self, texts: Sequence[str]) -> Vectors:
        import torch

        batch = self._tokenizer(
            [segment(text) if self._reads_whole_words else text for text in texts],
            padding=True,
            truncation=True,
            max_length=_MAX_TOKENS,
            return_tensors="pt",
        )
        with torch.inference_mode():
            tokens = self._model(**batch).last_hidden_state * batch["attention_mask"][..., None]
            sums: Vectors = tokens.sum(1).numpy()
        return sums
