"""Training the paper's auto-encoders in TensorFlow, on its cost E = MSE + σ Λ + μ φ (equations 1 to 4).

Every architecture is the largest one with some units masked, so one graph trains a whole generation at once.
"""  # noqa: RUF002

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import tensorflow as tf

from nutrients.engine.encoders import AutoEncoder, Encoders
from nutrients.engine.genetic import MOST_LAYERS, MOST_UNITS, Widths, evolve
from nutrients.engine.needs import Group
from nutrients.engine.samples import INPUTS, Floats, generated

# The paper gives no value for these: the weights of the penalty and of sparsity, and a unit's wanted mean activity.
SIGMA, MU, ACTIVITY = 1e-5, 1e-3, 0.3
LEARNING_RATE, BETA_1, BETA_2 = 0.02, 0.9, 0.99
ROWS, BATCH = 2048, 128
# The encoder's hidden layers and the middle one, then the decoder's and the output.
HALF = MOST_LAYERS + 1


@dataclass(frozen=True)
class Effort:
    population: int
    generations: int
    search_steps: int
    final_steps: int


EFFORTS = {"full": Effort(8, 5, 500, 4000), "quick": Effort(3, 2, 60, 300)}


def position_penalties() -> Floats:
    """For each layer and neuron. It rises along a layer, and a layer's least is above the one before's greatest."""
    half = 1 + np.arange(HALF)[:, None] + np.arange(MOST_UNITS) / MOST_UNITS
    return np.vstack([half, half])


def _layer_widths(widths: Widths) -> list[int]:
    """Zero for a layer that is left out."""
    unused = [0] * (MOST_LAYERS - len(widths))
    return [*widths, *unused, 1, *widths[::-1], *unused, INPUTS]


def _first_weights(widths: Widths, random: np.random.Generator) -> Floats:
    weights, fed = np.zeros((2 * HALF, MOST_UNITS + 1, MOST_UNITS)), INPUTS
    for layer, width in enumerate(_layer_widths(widths)):
        if width:
            weights[layer, :fed, :width] = random.normal(0, np.sqrt(1 / (fed + width)), (fed, width))
            fed = width
    return weights


def _cost(weights: tf.Tensor, masks: tf.Tensor, rows: tf.Tensor) -> tf.Tensor:
    """E for each network. `weights` is network by layer by input by unit."""
    wanted = tf.pad(rows, [[0, 0], [0, MOST_UNITS - INPUTS]])
    values, sparsity = tf.tile(wanted[None], [tf.shape(weights)[0], 1, 1]), 0.0
    layers = zip(tf.unstack(weights, 2 * HALF, axis=1), tf.unstack(masks[:, :, None], 2 * HALF, axis=1), strict=True)
    for number, (layer, mask) in enumerate(layers, 1):
        summed = values @ layer[:, :-1] + layer[:, -1:]
        passed = (summed if number == 2 * HALF else tf.tanh(summed)) * mask
        values = passed + (1 - mask[:, :, :1]) * values
        if number % HALF:
            mean = 0.5 + 0.499 * tf.reduce_mean(passed, axis=1, keepdims=True)
            divergence = ACTIVITY * tf.math.log(ACTIVITY / mean)
            divergence += (1 - ACTIVITY) * tf.math.log((1 - ACTIVITY) / (1 - mean))
            sparsity += tf.reduce_sum(divergence * mask, axis=[1, 2])
    error = tf.reduce_mean(tf.reduce_sum((values - wanted) ** 2, axis=2), axis=1) / INPUTS
    penalty = tf.reduce_sum(position_penalties().astype("float32") * tf.reduce_sum(weights**2, axis=2), axis=[1, 2])
    return error + SIGMA * penalty + MU * sparsity


@tf.function(
    input_signature=[
        tf.TensorSpec([None, 2 * HALF, MOST_UNITS + 1, MOST_UNITS]),
        tf.TensorSpec([None, 2 * HALF, MOST_UNITS]),
        tf.TensorSpec([ROWS // BATCH, BATCH, INPUTS]),
        tf.TensorSpec([], tf.int32),
    ]
)
def _descend(weights: tf.Tensor, masks: tf.Tensor, batches: tf.Tensor, steps: tf.Tensor) -> tf.Tensor:
    """Adam, at a rate that falls to nothing."""
    mean, square = tf.zeros_like(weights), tf.zeros_like(weights)
    for step in tf.range(steps):
        with tf.GradientTape() as tape:
            tape.watch(weights)
            cost = _cost(weights, masks, batches[step % (ROWS // BATCH)])
        slope, count = tape.gradient(cost, weights), tf.cast(step + 1, tf.float32)
        mean, square = BETA_1 * mean + (1 - BETA_1) * slope, BETA_2 * square + (1 - BETA_2) * slope**2
        rate = LEARNING_RATE * (1 - count / tf.cast(steps, tf.float32))
        weights -= rate * mean / (1 - BETA_1**count) / (tf.sqrt(square / (1 - BETA_2**count)) + 1e-7)
    return weights


def _unmasked(weights: Floats, widths: Widths) -> AutoEncoder:
    layers, fed = [], INPUTS
    for layer, width in zip(weights, _layer_widths(widths), strict=True):
        if width:
            layers.append(np.vstack([layer[:fed, :width], layer[-1:, :width]]).astype(float))
            fed = width
    return AutoEncoder(tuple(layers[: len(widths) + 1]), tuple(layers[len(widths) + 1 :]))


@dataclass(frozen=True)
class Trainer:
    training: Floats
    validation: Floats
    seed: int

    @classmethod
    def of(cls, group: Group, seed: int) -> "Trainer":
        rows = generated(group, ROWS + ROWS // 2, seed)
        return cls(rows[:ROWS], rows[ROWS:], seed)

    def fit(self, population: Sequence[Widths], steps: int) -> tuple[list[AutoEncoder], list[float]]:
        """The networks, and the cost of each on the validation rows."""
        random = np.random.default_rng(self.seed)
        first = np.array([_first_weights(widths, random) for widths in population], "float32")
        counts = np.array([_layer_widths(widths) for widths in population])
        masks = (np.arange(MOST_UNITS) < counts[..., None]).astype("float32")
        weights = _descend(first, masks, self.training.astype("float32").reshape(-1, BATCH, INPUTS), steps)
        costs = _cost(weights, tf.constant(masks), tf.constant(self.validation, tf.float32)).numpy().tolist()
        pairs = zip(weights.numpy(), population, strict=True)
        return [_unmasked(*pair).rising(self.training) for pair in pairs], costs

    def finished(self, widths: Widths, effort: Effort) -> AutoEncoder:
        """The best of three starts, as a one-neuron code is prone to fold on itself."""
        networks, costs = self.fit([widths] * 3, effort.final_steps)
        return networks[int(np.argmin(costs))]

    def chosen(self, effort: Effort) -> Widths:
        def costs(population: list[Widths]) -> list[float]:
            return self.fit(population, effort.search_steps)[1]

        return evolve(costs, effort.population, effort.generations, self.seed)


def train(seed: int, effort: Effort, progress: Callable[[float], None] = lambda share: None) -> Encoders:
    encoders = {}
    for done, group in enumerate(Group):
        progress(done / len(Group))
        trainer = Trainer.of(group, seed)
        encoders[group] = trainer.finished(trainer.chosen(effort), effort)
    return encoders
