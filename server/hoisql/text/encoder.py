"""The sentence encoder: text to unit vectors, by the mean of the token vectors."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hoisql.hub import model_folder
from hoisql.messages import tr
from hoisql.tasks import Task

Vectors = NDArray[np.float32]

_BATCH = 64
_MAX_TOKENS = 256


class Encoder:
    """Loads torch and the model at the first call, so holding one costs nothing."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._loaded: tuple[Any, Any] | None = None
        # Values, schema and examples each ask for the vector of the same question.
        self.encode_one = lru_cache(maxsize=256)(self._encode_one)

    def load(self, task: Task) -> tuple[Any, Any]:
        if self._loaded is None:
            folder = model_folder(self.name, task)
            task.report(tr("models.loading", name=self.name))
            import transformers

            transformers.logging.disable_progress_bar()
            self._loaded = (
                transformers.AutoTokenizer.from_pretrained(folder),
                transformers.AutoModel.from_pretrained(folder).eval(),
            )
        return self._loaded

    def encode(self, texts: Sequence[str], task: Task | None = None) -> Vectors:
        """One row for each text, in order."""
        task = task or Task()
        tokenizer, model = self.load(task)
        import torch

        vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
        by_length = np.argsort([len(text) for text in texts])  # Like lengths need little padding.
        for start in range(0, len(texts), _BATCH):
            if len(texts) > _BATCH:
                task.report(tr("models.embedding", count=len(texts)), start / len(texts))
            rows = by_length[start : start + _BATCH]
            batch = tokenizer(
                [texts[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=_MAX_TOKENS,
                return_tensors="pt",
            )
            with torch.inference_mode():
                tokens = model(**batch).last_hidden_state * batch["attention_mask"][..., None]
                vectors[rows] = torch.nn.functional.normalize(tokens.sum(1)).numpy()
        return vectors

    def _encode_one(self, text: str) -> Vectors:
        vector: Vectors = self.encode([text])[0]
        return vector


@cache
def shared_encoder(name: str) -> Encoder:
    """The one copy of an encoder in this process."""
    return Encoder(name)
