"""Keras's GRU cell, initial weights and Adam, as plain TensorFlow functions.

A whole training loop built from them fits in one graph, which is several times quicker than `Model.fit`.
"""

from collections.abc import Callable

import numpy as np
import tensorflow as tf

from armonia.diary.engine.series import Floats

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-7


def glorot(random: np.random.Generator, rows: int, columns: int) -> Floats:
    limit = np.sqrt(6 / (rows + columns))
    return random.uniform(-limit, limit, (rows, columns))


def first_weights(random: np.random.Generator, features: int, units: int) -> list[Floats]:
    orthogonal = np.linalg.qr(random.normal(size=(3 * units, units)))[0].T
    return [glorot(random, features, 3 * units), orthogonal, np.zeros((2, 3 * units))]


def gru_step(
    state: tf.Tensor, fed: tf.Tensor, recurrent: tf.Tensor, bias: tf.Tensor, activate: Callable[[tf.Tensor], tf.Tensor]
) -> tf.Tensor:
    """`fed` is the step's input times the kernel."""
    outer, inner = tf.split(fed + bias[0], 3, axis=-1), tf.split(state @ recurrent + bias[1], 3, axis=-1)
    update, reset = tf.sigmoid(outer[0] + inner[0]), tf.sigmoid(outer[1] + inner[1])
    return update * state + (1 - update) * activate(outer[2] + reset * inner[2])


def adam(
    weights: list[tf.Tensor], slopes: list[tf.Tensor], moments: list[list[tf.Tensor]], step: tf.Tensor, rate: float
) -> tuple[list[tf.Tensor], list[list[tf.Tensor]]]:
    """`step` counts from 1."""
    means = [BETA_1 * mean + (1 - BETA_1) * slope for mean, slope in zip(moments[0], slopes, strict=True)]
    squares = [BETA_2 * old + (1 - BETA_2) * slope * slope for old, slope in zip(moments[1], slopes, strict=True)]
    size = rate * tf.sqrt(1 - BETA_2**step) / (1 - BETA_1**step)
    moved = [w - size * mean / (tf.sqrt(sq) + EPSILON) for w, mean, sq in zip(weights, means, squares, strict=True)]
    return moved, [means, squares]
