"""Trained auto-encoders, run in NumPy. The one middle neuron says where in a trapezoid's plateau the target lies."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from io import BytesIO

import numpy as np

from nutrients.engine.needs import Group
from nutrients.engine.reference import DATA
from nutrients.engine.samples import Floats, held_out

SHIPPED = DATA / "encoders.npz"
# A middle neuron that varies less than this has collapsed, and tells no two people apart.
LEAST_SPREAD = 0.02

# Each is a matrix of weights whose last row is the bias.
Layers = tuple[Floats, ...]


def _through(layers: Layers, values: Floats) -> Floats:
    for layer in layers[:-1]:
        values = np.tanh(values @ layer[:-1] + layer[-1])
    return values @ layers[-1][:-1] + layers[-1][-1]


@dataclass(frozen=True)
class Score:
    widths: list[int]
    error: float
    # The error of always answering with the mean.
    mean_error: float
    spread: float

    @property
    def is_sound(self) -> bool:
        return self.error < self.mean_error and self.spread >= LEAST_SPREAD


@dataclass(frozen=True)
class AutoEncoder:
    encoder: Layers
    decoder: Layers

    def code(self, inputs: Floats) -> Floats:
        """From -1 to 1."""
        return np.tanh(_through(self.encoder, inputs))

    def place(self, inputs: Floats) -> Floats:
        """From 0, the plateau's start, to 1, its end."""
        return (self.code(inputs)[..., 0] + 1) / 2

    def score(self, inputs: Floats) -> Score:
        error = np.mean((_through(self.decoder, self.code(inputs)) - inputs) ** 2)
        widths = [layer.shape[1] for layer in self.encoder[:-1]]
        return Score(widths, float(error), float(inputs.var(axis=0).mean()), float(self.place(inputs).std()))

    def rising(self, inputs: Floats) -> "AutoEncoder":
        """Training leaves the code's sign to chance. This is the same network, with larger needs coded higher."""
        if np.cov(self.place(inputs), inputs[:, 2])[0, 1] >= 0:
            return self
        first = np.vstack([-self.decoder[0][:-1], self.decoder[0][-1:]])
        return AutoEncoder((*self.encoder[:-1], -self.encoder[-1]), (first, *self.decoder[1:]))


Encoders = Mapping[Group, AutoEncoder]


def scores(encoders: Encoders) -> dict[str, Score]:
    return {group.value: encoders[group].score(held_out(group)) for group in Group}


def may_replace(own: Mapping[str, Score], rival: Mapping[str, Score]) -> bool:
    return all(score.is_sound and score.error <= rival[group].error for group, score in own.items())


def to_bytes(encoders: Encoders) -> bytes:
    arrays = {
        f"{group}.{half}.{number}": layer
        for group, network in encoders.items()
        for half, layers in vars(network).items()
        for number, layer in enumerate(layers)
    }
    np.savez_compressed(file := BytesIO(), allow_pickle=False, **arrays)
    return file.getvalue()


def from_bytes(content: bytes) -> Encoders:
    with np.load(BytesIO(content)) as arrays:

        def layers(prefix: str) -> Layers:
            return tuple(arrays[name] for name in sorted(arrays) if name.startswith(prefix))

        return {group: AutoEncoder(layers(f"{group}.encoder"), layers(f"{group}.decoder")) for group in Group}


@cache
def shipped() -> Encoders:
    return from_bytes(SHIPPED.read_bytes())
