"""A network of one hidden layer, trained by particle swarm alone: no gradient is ever taken.

The velocity, position and falling inertia are the paper's equations 5 to 7. One swarm stalls among hundreds of weights,
so swarms take turns, each on one hidden unit while the rest stand still (van den Bergh and Engelbrecht 2004).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

Weights = NDArray[np.float32]
MOST_INERTIA, LEAST_INERTIA, PULL = 0.8, 0.4, 1.5
WEIGHT_DECAY = 2e-5


def fly(cost: Callable[[Weights], Weights], start: Weights, steps: int, random: np.random.Generator) -> Weights:
    """The best position found by particles that set out from the rows of `start`."""
    position, velocity = start, np.zeros_like(start)
    best, best_cost = start.copy(), cost(start)
    for inertia in np.linspace(MOST_INERTIA, LEAST_INERTIA, steps, dtype=np.float32):
        own, social = PULL * random.random((2, *start.shape), dtype=np.float32)
        velocity = inertia * velocity + own * (best - position) + social * (best[best_cost.argmin()] - position)
        position = position + velocity
        now = cost(position)
        improved = now < best_cost
        best[improved], best_cost[improved] = position[improved], now[improved]
    return best[best_cost.argmin()]


def _with_bias(inputs: Any) -> Weights:
    return np.vstack([np.asarray(inputs).T, np.ones(len(inputs))]).astype(np.float32)


def _logits(units: Weights, inputs: Weights) -> Weights:
    """A unit is a row: its weights from the inputs, then its weights to the classes."""
    return units[:, len(inputs) :].T @ np.tanh(units[:, : len(inputs)] @ inputs)


def _cross_entropy(inputs: Weights, labels: NDArray[np.intp], others: Weights, particles: Weights) -> Weights:
    """For each particle as the missing unit, less a constant."""
    hidden, outgoing = np.tanh(particles[:, : len(inputs)] @ inputs), particles[:, len(inputs) :]
    total = np.zeros_like(hidden)
    for weights, rest in zip(outgoing.T, others, strict=True):
        total += np.exp(np.minimum(weights[:, None] * hidden + rest, 60))
    loss = (np.log(total) - outgoing[:, labels] * hidden).mean(axis=1)
    return loss + WEIGHT_DECAY * (particles**2).sum(axis=1)


@dataclass
class SwarmNetwork:
    hidden_units: int = 12
    particles: int = 20
    rounds: int = 60
    steps: int = 20
    batch_rows: int = 6000
    seed: int = 0

    def fit(self, inputs: Any, labels: NDArray[np.intp]) -> "SwarmNetwork":
        random, columns = np.random.default_rng(self.seed), _with_bias(inputs)
        width = len(columns) + labels.max() + 1
        units = random.normal(0, 0.1, (self.hidden_units, width)).astype(np.float32)
        for spread in np.geomspace(0.5, 0.05, self.rounds):
            rows = random.permutation(len(labels))[: self.batch_rows]
            batch = np.ascontiguousarray(columns[:, rows])
            for unit in range(self.hidden_units):
                others = _logits(np.delete(units, unit, axis=0), batch)
                # Each particle starts off in a few weights only: most of the others are already near their best.
                moves = random.normal(0, spread, (self.particles, width)) * (
                    random.random((self.particles, width)) < 0.2
                )
                moves[0] = 0
                cost = partial(_cross_entropy, batch, labels[rows], others - others.max(axis=0))
                units[unit] = fly(cost, (units[unit] + moves).astype(np.float32), self.steps, random)
        self.units_ = units
        return self

    def predict_proba(self, inputs: Any) -> Weights:
        return softmax(_logits(self.units_, _with_bias(inputs)), axis=0).T
