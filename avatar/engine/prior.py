"""What is known before a person's records are read: the core's constants and the network's weights."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from armonia.diary.engine.series import Floats
from armonia.errors import Refusal
from avatar.engine.guesses import GUESSES
from avatar.engine.network import Network

SHIPPED = Path(__file__).parent.parent / "data" / "prior.npz"


@dataclass(frozen=True)
class Prior:
    constants: Mapping[str, float] = field(default_factory=lambda: {name: g.value for name, g in GUESSES.items()})
    network: Network = field(default_factory=Network.silent)

    def __getitem__(self, name: str) -> float:
        return self.constants[name]

    def keep(self, name: str) -> float:
        """The share of a running value that is kept from one day to the next."""
        return math.exp(-1 / self.constants[f"{name}_days"])

    def arrays(self) -> dict[str, Floats]:
        return {"constants": np.array([self.constants[name] for name in GUESSES])} | self.network.arrays()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Floats]) -> "Prior":
        """Raises ValueError unless they have the names and shapes of a prior's."""
        expected = cls().arrays()
        if any(name not in arrays or arrays[name].shape != like.shape for name, like in expected.items()):
            raise ValueError("not a prior")
        if not all(np.isfinite(arrays[name]).all() for name in expected):
            raise ValueError("not finite")
        return cls(dict(zip(GUESSES, arrays["constants"].tolist(), strict=True)), Network.from_arrays(arrays))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self.arrays())


def load(path: Path) -> Prior:
    try:
        with np.load(path) as arrays:
            return Prior.from_arrays(dict(arrays))
    except OSError as error:
        raise Refusal(f"The prior {path} cannot be read: {error.strerror}.") from error
    except (ValueError, TypeError, EOFError, BadZipFile) as error:
        raise Refusal(f"{path} is not a prior, as `python -m benchmarks.avatar_prior` writes them.") from error


@cache
def shipped() -> Prior:
    return load(SHIPPED)
