"""A GRU layer in NumPy, with Keras's layout of weights, so that pages can run what TensorFlow trained."""

from collections.abc import Callable

import numpy as np

from armonia.diary.engine.series import Floats

SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


def _sigmoid(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def _elu(x: Floats, alpha: float = 1.0) -> Floats:
    return np.maximum(x, 0) + alpha * np.expm1(np.minimum(x, 0))


ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "tanh": np.tanh,
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": _sigmoid,
    "softplus": lambda x: np.logaddexp(x, 0),
    "softsign": lambda x: x / (1 + np.abs(x)),
    "selu": lambda x: SELU_SCALE * _elu(x, SELU_ALPHA),
    "elu": _elu,
    "exponential": np.exp,
}


def states(inputs: Floats, kernel: Floats, recurrent: Floats, bias: Floats, activation: str = "tanh") -> Floats:
    """The state after each step. `inputs` is by step, then any batch, then feature."""
    units, activate = len(recurrent), ACTIVATIONS[activation]
    fed = inputs @ kernel + bias[0]
    state, every = np.zeros((*inputs.shape[1:-1], units)), np.empty((*inputs.shape[:-1], units))
    for step, outer in enumerate(fed):
        inner = state @ recurrent + bias[1]
        gates = _sigmoid(outer[..., : 2 * units] + inner[..., : 2 * units])
        candidate = activate(outer[..., 2 * units :] + gates[..., units:] * inner[..., 2 * units :])
        every[step] = state = candidate + gates[..., :units] * (state - candidate)
    return every
