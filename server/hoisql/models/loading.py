"""Loads a network in the number format that this machine computes fastest."""

from pathlib import Path
from typing import Any

import torch
import transformers

from hoisql.messages import tr
from hoisql.models import int8
from hoisql.tasks import Task


def load_tokenizer(folder: Path) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    if not tokenizer.chat_template:
        raise ValueError(tr("models.no_chat_template"))
    return tokenizer


def load_module(folder: Path, name: str, task: Task) -> Any:
    transformers.logging.disable_progress_bar()
    # In the checkpoint's own format, which maps the file into memory instead of copying it.
    module = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype="auto").eval()
    layers = transformers.DynamicCache(config=module.config).layers
    if not all(isinstance(layer, transformers.DynamicLayer) for layer in layers):
        raise ValueError(tr("models.stateful"))
    if accelerator := torch.accelerator.current_accelerator(check_available=True):
        return module.to(accelerator)
    if int8.is_supported():
        int8.quantize(module, lambda done: task.report(tr("models.loading", name=name), done))
    return module.float()
