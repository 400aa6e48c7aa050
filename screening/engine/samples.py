"""The rows that models learn from."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from screening.engine.questions import Array

Mask = NDArray[np.bool_]
FEWEST_IN_AN_ARM = 30


@dataclass(frozen=True)
class Sample:
    covariates: Array
    treated: NDArray[np.bool_]
    outcome: Array

    def part(self, rows: Any) -> "Sample":
        return Sample(self.covariates[rows], self.treated[rows], self.outcome[rows])


@dataclass(frozen=True)
class Survey:
    codes: Array
    bmi: Array

    def part(self, rows: Any) -> "Survey":
        return Survey(self.codes[rows], self.bmi[rows])

    def held_out(self) -> Mask:
        """A quarter of the rows, chosen by their answers alone.

        So a row that is sent again, or twice, falls on the same side, and no version is scored on what it learned.
        """
        rows = np.nan_to_num(self.codes, nan=-1).round(1).astype("<f8")
        return np.array([hashlib.sha256(row.tobytes()).digest()[0] % 4 == 0 for row in rows])
