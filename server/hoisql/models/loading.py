"""Loads a network in the number format that this machine computes fastest."""

from pathlib import Path
from typing import Any

import torch
import transformers

from hoisql.messages import tr
from hoisql.models import int8
from hoisql.models.checkpoint import Checkpoint
from hoisql.tasks import Task


def load_for_writing(checkpoint: Checkpoint, task: Task) -> Any:
    module = _load(checkpoint.base)
    if checkpoint.adapter:
        import peft

        module = peft.PeftModel.from_pretrained(module, checkpoint.adapter).merge_and_unload()
    if _accelerator() is None and int8.is_supported():
        loading = tr("models.loading", name=checkpoint.name)
        int8.quantize(module, lambda done: task.report(loading, done))
    return _placed(module)


def load_for_training(folder: Path) -> Any:
    return _placed(_load(folder))


def _load(folder: Path) -> Any:
    transformers.logging.disable_progress_bar()
    # In the checkpoint's own format, which maps the file into memory instead of copying it.
    module = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype="auto").eval()
    layers = transformers.DynamicCache(config=module.config).layers
    if not all(isinstance(layer, transformers.DynamicLayer) for layer in layers):
        raise ValueError(tr("models.stateful"))
    return module


def _placed(module: Any) -> Any:
    return module.to(accelerator) if (accelerator := _accelerator()) else module.float()


def _accelerator() -> torch.device | None:
    return torch.accelerator.current_accelerator(check_available=True)
