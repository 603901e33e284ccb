"""Fits a network to samples, with PyTorch. `_outputs` restates cpp/src/value/network.cpp."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import torch
from torch.nn.functional import hardswish, linear, smooth_l1_loss

from razz._value_training.samples import CONTEXT_WIDTH, INPUT_SCALE, WIDTH, Samples

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BATCH = 64
_LEARNING_RATE = 0.012
_HELD_OUT = 0.02
# So much of the loss is by each holding's chance. A search needs the unlikely ones' values too.
_BY_CHANCE = 0.6


class Fitted(NamedTuple):
    """The errors are means over samples that were held out, in the network's units."""

    weights: NDArray[np.float32]
    error: float
    error_of_equity: float


def fit(samples: Samples, epochs: int, start: NDArray[np.float32] | None, seed: int) -> Fitted:
    """`start` has the weights to begin from."""
    generator = torch.Generator().manual_seed(seed)
    data = [torch.from_numpy(array) for array in samples]
    held_out = math.ceil(len(samples.targets) * _HELD_OUT)
    trained = len(samples.targets) - held_out
    model = _Model(samples, start, generator)

    steps = epochs * math.ceil(trained / _BATCH)
    matrices = [each for each in model.parameters if each.ndim == 2 and min(each.shape) > 1]
    others = [each for each in model.parameters if each.ndim < 2 or min(each.shape) == 1]
    optimizers = [
        torch.optim.Muon(matrices, _LEARNING_RATE, 0.01, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, _LEARNING_RATE, weight_decay=0, fused=True),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min(step / 50, 1 - step / steps))
        for each in optimizers
    ]
    for _ in range(epochs):
        for rows in torch.randperm(trained, generator=generator).split(_BATCH):
            holdings, chips, chances, targets = (array[rows] for array in data)
            outputs = _outputs(model.layers(), holdings, chips, chances)
            _loss(outputs, targets, chances, 0.03).backward()
            for optimizer, schedule in zip(optimizers, schedules, strict=True):
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()

    with torch.no_grad():
        layers = model.layers()
        holdings, chips, chances, targets = (array[trained:] for array in data)
        outputs = _outputs(layers, holdings, chips, chances)
        errors = [float(_loss(each, targets, chances, 0)) for each in (outputs, 0 * outputs)]
        return Fitted(torch.cat([each.flatten() for each in layers]).numpy(), *errors)


class _Model:
    """Its parameters take whitened inputs, since a holding's are nearly collinear."""

    def __init__(
        self, samples: Samples, start: NDArray[np.float32] | None, generator: torch.Generator
    ) -> None:
        rows = samples.holdings[:2000][~np.isnan(samples.targets[:2000])] / INPUT_SCALE
        variances, axes = np.linalg.eigh(np.cov(rows.T))
        self._mean = torch.tensor(rows.mean(axis=0)).float()
        self._whiten = torch.tensor(axes / np.sqrt(variances + 1e-3)).float()

        shapes = _shapes(samples.holdings.shape[-1], samples.chips.shape[-1])
        if start is None:
            self.parameters = [
                torch.randn(shape, generator=generator) * (len(shape) - 1) / math.sqrt(shape[0])
                for shape in shapes
            ]
            self.parameters[10][:WIDTH] = 1  # the scales
            self.parameters[-2] *= 0.1
        else:
            parts = torch.tensor(start).split([math.prod(shape) for shape in shapes])
            self.parameters = [part.view(shape) for part, shape in zip(parts, shapes, strict=True)]
            self.parameters[1] = self.parameters[1] + self._mean @ self.parameters[2]
            self.parameters[2] = torch.linalg.solve(self._whiten, self.parameters[2])
        self.parameters = [each.contiguous().clone().requires_grad_() for each in self.parameters]

    def layers(self) -> list[torch.Tensor]:
        """As the core has them, for inputs that are not whitened."""
        of_chips, biases, of_holding, *rest = self.parameters
        of_holding = self._whiten @ of_holding
        return [of_chips, biases - self._mean @ of_holding, of_holding, *rest]


def _shapes(holding_inputs: int, chip_inputs: int) -> list[tuple[int, ...]]:
    width, context = WIDTH, CONTEXT_WIDTH
    return [
        *((chip_inputs, width), (width,), (holding_inputs, width)),
        *((width, width), (width,)),
        *((2 * width + chip_inputs, context), (context,)),
        *((context, context), (context,)),
        *((context, 2 * width), (2 * width,)),
        (width, width),
        *((width, width), (width,)),
        *((width, 1), (1,)),
    ]


def _outputs(
    layers: list[torch.Tensor], holdings: torch.Tensor, chips: torch.Tensor, chances: torch.Tensor
) -> torch.Tensor:
    weights = iter(layers)

    def dense(inputs: torch.Tensor) -> torch.Tensor:
        return linear(inputs, next(weights).T, next(weights))

    biases = dense(chips)[:, :, None]
    hidden = hardswish(holdings.float() @ (next(weights) / INPUT_SCALE) + biases)
    embedding = hardswish(dense(hidden))
    means = (chances[:, :, None] @ embedding)[:, :, 0]
    context = torch.cat([means, means.flip(1), chips], dim=2)
    context = dense(hardswish(dense(hardswish(dense(context)))))
    scales, shifts = context[:, :, None].split(WIDTH, dim=3)
    hidden = hardswish(torch.addcmul(shifts, embedding @ next(weights), scales))
    return dense(hardswish(dense(hidden)))[..., 0]


def _loss(
    outputs: torch.Tensor, targets: torch.Tensor, chances: torch.Tensor, beta: float
) -> torch.Tensor:
    weights = (_BY_CHANCE * chances + (1 - _BY_CHANCE) / chances.shape[-1]) * ~targets.isnan()
    errors = smooth_l1_loss(outputs, targets.nan_to_num(), reduction="none", beta=beta)
    return (weights * errors).sum() / weights.sum()
