"""A network with the memory of what it has read, so that it reads no token twice.

Consecutive prompts share their beginning: the schema, or a whole first attempt.
"""

from typing import Any

import torch
from transformers import Cache, DynamicLayer

from hoisql.messages import tr
from hoisql.tasks import Task

_READ_AT_ONCE = 128  # Short enough that cancelling is noticed.
_SPARE_TOKENS = 512


class Network:
    def __init__(self, module: Any, end_token: int) -> None:
        self.context_size: int = module.config.get_text_config().max_position_embeddings
        ends = module.generation_config.eos_token_id
        self.end_tokens = {end_token, *(ends if isinstance(ends, list) else [ends])}
        self._module = module
        self._cache = Cache(layer_class_to_replicate=_GrowingLayer)
        self._known: list[int] = []

    def read(self, tokens: list[int], task: Task) -> None:
        """Afterwards it remembers exactly these tokens."""
        pairs = enumerate(zip(self._known, tokens, strict=False))
        shared = next((at for at, (old, new) in pairs if old != new), len(self._known))
        self.keep(shared := min(shared, len(tokens)))
        for start in range(shared, len(tokens), _READ_AT_ONCE):
            task.report(tr("models.reading"), (start - shared) / (len(tokens) - shared))
            self.append(tokens[start : start + _READ_AT_ONCE], scored=1)

    def append(self, tokens: list[int], scored: int) -> torch.Tensor:
        """The scores of what follows each of the last `scored` tokens."""
        scores = self._forward(tokens, logits_to_keep=scored)
        self._known += tokens
        return scores

    def branch(self, tokens: list[int], position: int, visible: torch.Tensor) -> torch.Tensor:
        """Scores after each of several tokens for one position. The next `read` forgets them.

        Each token attends to the remembered ones that its row of `visible` marks, so branches
        share one pass and one copy of the prompt.
        """
        device = self._module.device
        return self._forward(
            tokens,
            position_ids=torch.full((1, len(tokens)), position, device=device),
            attention_mask=visible[None, None].to(device),
        )

    def keep(self, count: int) -> None:
        # By layer, as an interrupted pass leaves the first layers longer than the rest.
        for layer in self._cache.layers:
            layer.crop(count - layer.get_seq_length())
        del self._known[count:]

    def _forward(self, tokens: list[int], **options: object) -> torch.Tensor:
        with torch.inference_mode():
            batch = torch.tensor([tokens], device=self._module.device)
            return self._module(batch, cache=self._cache, **options).logits[0].float().cpu()


class _GrowingLayer(DynamicLayer):  # type: ignore[misc]
    """Keeps room to spare. The usual layer copies all that it holds for each new token."""

    _room: torch.Tensor | None = None

    def update(
        self, keys: torch.Tensor, values: torch.Tensor, *_: object, **__: object
    ) -> tuple[torch.Tensor, torch.Tensor]:
        if not self.is_initialized:
            self.lazy_initialization(keys, values)
        start = self.get_seq_length()
        end = start + keys.shape[-2]
        if self._room is None or end > self._room.shape[-2]:
            room = keys.new_empty((2, *keys.shape[:-2], end + _SPARE_TOKENS, keys.shape[-1]))
            if self._room is not None:
                room[..., :start, :] = self._room[..., :start, :]
            self._room = room
        self._room[..., start:end, :] = torch.stack([keys, values])
        self.keys, self.values = self._room[..., :end, :]
        return self.keys, self.values
