"""Training the paper's GRU in TensorFlow: mean absolute error, Adam, and dropout between the GRU and its output."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import tensorflow as tf
from numpy.lib.stride_tricks import sliding_window_view

from armonia.diary.engine.series import Floats
from avatar.engine.gru_training import adam, first_weights, glorot, gru_step
from avatar.engine.paper import WEIGHT, Settings, Trained

LEARNING_RATE = 0.001
WEIGHTS = ("kernel", "recurrent", "bias", "dense", "dense_bias")
WITHOUT_WEEK_TERMS = 5

Tensors = list[tf.Tensor]


@dataclass(frozen=True)
class Curves:
    """Each epoch's mean absolute error, in kg."""

    training_kg: Floats
    test_kg: Floats


@cache
def _graph(activation: str, look_back: int) -> Callable[..., tuple[Tensors, tf.Tensor]]:
    """Every epoch in one graph, with open shapes, so that it is traced once and serves any person and size."""
    activate = tf.exp if activation == "exponential" else getattr(tf.nn, activation)

    def error(weights: Tensors, windows: tf.Tensor, targets: tf.Tensor, kept: tf.Tensor | float) -> tf.Tensor:
        kernel, recurrent, bias, dense, dense_bias = weights
        state = tf.zeros((tf.shape(windows)[0], tf.shape(recurrent)[0]))
        for inputs in tf.unstack(windows, look_back, axis=1):
            state = gru_step(state, inputs @ kernel, recurrent, bias, activate)
        return tf.reduce_mean(tf.abs(((state * kept) @ dense + dense_bias)[:, 0] - targets))

    def run(
        weights: Tensors, windows: tf.Tensor, targets: tf.Tensor, orders: tf.Tensor, size: tf.Tensor, dropout: tf.Tensor
    ) -> tuple[Tensors, tf.Tensor]:
        moments, step, count = [[tf.zeros_like(each) for each in weights]] * 2, 0.0, tf.shape(orders)[1]
        curves = tf.TensorArray(tf.float32, tf.shape(orders)[0])
        for epoch in tf.range(tf.shape(orders)[0]):
            total = 0.0
            for first in tf.range(0, count, size):
                batch, step = orders[epoch, first : first + size], step + 1
                draws = tf.random.stateless_uniform((tf.size(batch), tf.shape(weights[1])[0]), [epoch, first])
                with tf.GradientTape() as tape:
                    tape.watch(weights)
                    kept = tf.cast(draws >= dropout, tf.float32) / (1 - dropout)
                    loss = error(weights, tf.gather(windows, batch), tf.gather(targets, batch), kept)
                weights, moments = adam(weights, tape.gradient(loss, weights), moments, step, LEARNING_RATE)
                total += loss * tf.cast(tf.size(batch) / count, tf.float32)
            curves = curves.write(epoch, [total, error(weights, windows[count:], targets[count:], 1.0)])
        return weights, curves.stack()

    def spec(rank: int, kind: tf.DType = tf.float32) -> tf.TensorSpec:
        return tf.TensorSpec([None] * rank, kind)

    signature = [[spec(2)] * 4 + [spec(1)], spec(3), spec(1), spec(2, tf.int32), spec(0, tf.int32), spec(0)]
    return tf.function(run, input_signature=signature)


def untrained(settings: Settings, rows: Floats, random: np.random.Generator) -> Trained:
    """With its scaling taken from `rows`."""
    features = rows.shape[1] if settings.week_terms else WITHOUT_WEEK_TERMS
    kernel, recurrent, bias = first_weights(random, features, settings.units)
    span = np.where(np.ptp(rows, axis=0) > 0, np.ptp(rows, axis=0), 1.0)
    dense = glorot(random, settings.units, 1)
    return Trained(settings, kernel, recurrent, bias, dense, np.zeros(1), rows.min(axis=0), span)


def train(
    model: Trained, rows: Floats, test_days: int, epochs: int, random: np.random.Generator
) -> tuple[Trained, Curves]:
    """Carry on from the model's weights, on all but the last `test_days` of the rows."""
    settings, scaled = model.settings, ((rows - model.low) / model.span).astype(np.float32)
    windows = sliding_window_view(scaled[:-1, : len(model.kernel)], settings.look_back, axis=0).transpose(0, 2, 1)
    orders = np.array([random.permutation(len(windows) - test_days) for _ in range(epochs)], dtype=np.int32)
    weights = [getattr(model, name).astype(np.float32) for name in WEIGHTS]
    weights, curves = _graph(settings.activation, settings.look_back)(
        weights, windows, scaled[settings.look_back :, WEIGHT], orders, settings.batch_size, settings.dropout
    )
    fitted = {name: each.numpy().astype(float) for name, each in zip(WEIGHTS, weights, strict=True)}
    return replace(model, **fitted), Curves(*(curves.numpy().T * model.span[WEIGHT]))
