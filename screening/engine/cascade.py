"""The cascade of gradient boosting, a random forest and logistic regression, for one BMI cut-off."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from screening.engine.leaves import Leaves
from screening.engine.questions import Array

STAGES = ("boosting", "forest", "logistic")
# The paper's thresholds: a stage decides when it is 70 % sure of "above", or 80 % sure of "below".
SURE_ABOVE, SURE_BELOW = 0.70, 0.80
ABOVE, BELOW, UNDECIDED = "likely", "unlikely", "undecided"


def _chance(score: Array) -> Array:
    return 1 / (1 + np.exp(-score))


def log_odds(chance: Array) -> Array:
    return np.log(chance / (1 - chance))


def _rescaled(parts: Array, total: float) -> Array:
    """SHAP values carried through a rising curve, in proportion, so that they add up on its scale."""
    return parts * total / parts.sum() if parts.sum() else parts


def decide(stage_chances: Array) -> tuple[NDArray[np.str_], NDArray[np.intp]]:
    """Each row's verdict, and which stage gave it. Where none is sure, the stage means nothing."""
    above, below = stage_chances >= SURE_ABOVE, 1 - stage_chances >= SURE_BELOW
    stage = (above | below).argmax(axis=1)
    rows = np.arange(len(stage))
    return np.select([above[rows, stage], below[rows, stage]], [ABOVE, BELOW], UNDECIDED), stage


@dataclass(frozen=True)
class Cascade:
    boosting: Leaves
    forest: Leaves
    column_means: Array
    # The logistic regression: its log-odds at the means, and its slopes.
    intercept: Array
    slopes: Array
    # A mean of models is too timid, so its log-odds are shifted and stretched by these two (Platt scaling).
    calibration: Array

    def _logistic_terms(self, columns: Array) -> Array:
        return np.nan_to_num(columns - self.column_means) * self.slopes

    def stage_chances(self, columns: Array) -> Array:
        logistic = self.intercept + self._logistic_terms(columns).sum(axis=1)
        return np.column_stack(
            [_chance(self.boosting.predict(columns)), self.forest.predict(columns), _chance(logistic)]
        )

    def chance(self, stage_chances: Array) -> Array:
        shift, stretch = self.calibration
        return _chance(shift + stretch * log_odds(stage_chances.mean(axis=1)))

    def shap(self, row: Array) -> Array:
        """Each column's part in the chance. They sum to its distance from the chance on a blank form."""
        stages = self.stage_chances(np.array([row, np.full_like(row, np.nan)]))
        parts = (self.boosting.shap(row), self.forest.shap(row), self._logistic_terms(row))
        in_chance = [_rescaled(part, moved) for part, moved in zip(parts, stages[0] - stages[1], strict=True)]
        chance, blank = self.chance(stages)
        return _rescaled(np.mean(in_chance, axis=0), chance - blank)
