"""Eight-bit matrix products on x86 processors: a quarter of the memory, three times the speed.

Plain dynamic quantization ruins a language model, because a few features of a few tokens are
hundreds of times larger than the rest and take up the whole integer range. So each token is scaled
on its own, after a rotation that spreads every feature over a block of its neighbours. The weights
get the same rotation, which leaves the product unchanged.
"""

import math
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import torch

_BLOCK = 64
_ROWS_IN_CACHE = 64
_LEVELS = 127
_VECTOR_LEVELS = 63  # Seven bits: with eight, AVX2's 16-bit sums overflow.

_Product = Callable[[torch.Tensor], torch.Tensor]
"""Multiplies features between -1 and 1 by a layer's weights."""


def is_supported() -> bool:
    # The operator is deprecated, so a later torch may lack it.
    has_product = hasattr(torch.ops.quantized, "linear_with_input_q_dq_qweight_dq_output_fp32")
    return has_product and torch.backends.quantized.engine == "x86"


def has_tiles() -> bool:
    """Whether the processor has AMX, and the system lets this process use it."""
    return bool(torch.cpu._init_amx())


def quantize(network: Any, on_progress: Callable[[float], None]) -> None:
    """Replace the network's linear layers in place."""
    layers = [
        (name, layer)
        for name, layer in network.named_modules()
        if type(layer) is torch.nn.Linear and layer.in_features % _BLOCK == 0
    ]
    workers = ThreadPoolExecutor(torch.get_num_threads())  # Packing uses one core a layer.
    try:
        with warnings.catch_warnings(action="ignore"):  # Deprecated, with no successor as fast.
            packed = workers.map(Int8Linear, [layer for _, layer in layers])
            for done, ((name, _), layer) in enumerate(zip(layers, packed, strict=True)):
                network.set_submodule(name, layer)
                on_progress(done / len(layers))
    finally:
        workers.shutdown(cancel_futures=True)


class Int8Linear(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        pieces = [_rounded(rows) for rows in layer.weight.detach().split(_ROWS_IN_CACHE)]
        whole, scales = map(torch.cat, zip(*pieces, strict=True))
        self._multiply = (_with_tiles if has_tiles() else _with_vectors)(whole, scales[:, 0])
        self.bias = None if layer.bias is None else layer.bias.detach().float()

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        rotated = _rotate(features)
        scales = _largest(rotated)
        product = self._multiply(rotated.div_(scales)).mul_(scales)
        return product if self.bias is None else product + self.bias


def _with_vectors(weights: torch.Tensor, scales: torch.Tensor) -> _Product:
    zeros = torch.zeros(len(weights), dtype=torch.long)
    quantized = torch._make_per_channel_quantized_tensor(weights, scales.double(), zeros, 0)
    packed = torch.ops.quantized.linear_prepack(quantized, None)
    return lambda features: torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32(
        features, 1 / _VECTOR_LEVELS, _VECTOR_LEVELS + 1, packed
    )


def _with_tiles(weights: torch.Tensor, scales: torch.Tensor) -> _Product:
    """With AMX it reads a prompt three times as fast. Without, it is far slower."""
    zeros = torch.zeros(len(weights), dtype=torch.long)
    packed = torch.ops.onednn.qlinear_prepack(weights, None)
    plain_output = (None, 1.0, 0, torch.float32, "none", list[float](), "")
    return lambda features: torch.ops.onednn.qlinear_pointwise(
        _whole(features.mul_(_LEVELS)), 1 / _LEVELS, 0, packed, scales, zeros, *plain_output
    )


def _rounded(weights: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    rotated = _rotate(weights.float())
    scales = _largest(rotated) / _LEVELS
    return _whole(rotated.div_(scales)), scales


def _whole(rows: torch.Tensor) -> torch.Tensor:
    return rows.round_().to(torch.int8)


def _largest(rows: torch.Tensor) -> torch.Tensor:
    return torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True)).clamp_(
        min=1e-12
    )


def _rotate(rows: torch.Tensor) -> torch.Tensor:
    return (rows.reshape(-1, _BLOCK) @ _hadamard()).view(rows.shape)


@cache
def _hadamard() -> torch.Tensor:
    signs = [[(-1.0) ** (i & j).bit_count() for j in range(_BLOCK)] for i in range(_BLOCK)]
    return torch.tensor(signs) / math.sqrt(_BLOCK)
