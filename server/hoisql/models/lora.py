"""Trains a LoRA adapter to give the last message of each conversation."""

import math
import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import peft
import torch
import transformers

from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.models.base import Message
from hoisql.models.checkpoint import opening
from hoisql.models.loading import load_for_training
from hoisql.models.template import Template
from hoisql.tasks import Task

_RANK = 16
_LEARNING_RATE = 5e-4
_WARM_UP = 0.1
_BATCH = 2
_LARGE = 500_000_000  # Past this many weights, activations are recomputed rather than kept.

Lesson = tuple[list[int], list[int]]
"""The tokens of a prompt and of its reply."""


def train_adapter(
    name: str, conversations: Sequence[Sequence[Message]], folder: Path, epochs: int, task: Task
) -> list[float]:
    """Saves it in `folder`, and returns the loss of each step."""
    with opening(name, task) as checkpoint:
        if checkpoint.adapter:
            raise HoiSQLError("tuning.already_tuned", name=name)
        template, module = Template(checkpoint.base), load_for_training(checkpoint.base)
    lessons = [(template.prompt(c[:-1], sql=True), template.reply(c[-1])) for c in conversations]
    torch.manual_seed(0)
    if module.num_parameters() > _LARGE:
        module.gradient_checkpointing_enable()
    config = peft.LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear")
    module = peft.get_peft_model(module.train(), config)
    losses = _descend(module, _batches(lessons, epochs), task)
    config.base_model_name_or_path = name  # Not its folder in this machine's download cache.
    module.save_pretrained(folder, save_embedding_layers=False)
    (folder / "README.md").unlink(missing_ok=True)  # An empty model card.
    return losses


def _batches(lessons: list[Lesson], epochs: int) -> list[list[Lesson]]:
    shuffler = random.Random(0)
    order = [lesson for _ in range(epochs) for lesson in shuffler.sample(lessons, len(lessons))]
    return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]


def _descend(module: Any, batches: list[list[Lesson]], task: Task) -> list[float]:
    weights = [weight for weight in module.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, _LEARNING_RATE)
    schedule = transformers.get_linear_schedule_with_warmup(
        optimizer, math.floor(_WARM_UP * len(batches)), len(batches)
    )
    losses = []
    for done, batch in enumerate(batches):
        task.report(tr("tuning.training", done=done, total=len(batches)), done / len(batches))
        losses.append(fmean(_learn(module, *lesson) for lesson in batch))
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    return losses


def _learn(module: Any, prompt: list[int], reply: list[int]) -> float:
    """Adds one lesson's gradient. Only the reply is scored; one at a time needs no padding."""
    tokens = torch.tensor([prompt + reply], device=module.device)
    scores = module(tokens[:, :-1], logits_to_keep=len(reply)).logits[0]
    loss = torch.nn.functional.cross_entropy(scores.float(), tokens[0, len(prompt) :])
    loss.backward()
    return float(loss.item())
