"""What the covariates alone say of each person's outcome and treatment, from models that did not see that person.

Each is a blend of a forest and a smooth additive model: a forest alone leaves some of a smooth confounder behind.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import SplineTransformer, scale

from screening.engine.learners import Forests, folds
from screening.engine.questions import Array

# No one person may weigh more than 50 others.
LEAST_PROPENSITY = 0.02
MOST_LEVELS_UNSMOOTHED = 4


def _blend(predictions: list[Array], target: Array) -> Array:
    centred = np.column_stack(predictions) - target.mean()
    return target.mean() + centred @ nnls(centred, target - target.mean())[0]


@dataclass(frozen=True)
class Adjuster:
    covariates: Array
    # The covariates standardised, and those with curves added.
    bases: tuple[Array, Array]
    forests: Forests

    @classmethod
    def of(cls, covariates: Array, forests: Forests) -> "Adjuster":
        straight = scale(covariates)
        graded = straight[:, [len(np.unique(column)) > MOST_LEVELS_UNSMOOTHED for column in straight.T]]
        curves = [SplineTransformer(n_knots=5).fit_transform(graded) * 3] if graded.size else []
        return cls(covariates, (straight, np.hstack([straight, *curves])), forests)

    def _out_of_bag(self, target: Array, leaf: int) -> Array:
        return self.forests.fit(self.covariates, target, leaf, oob_score=True).oob_prediction_

    def expected_outcome(self, outcome: Array) -> Array:
        split = PredefinedSplit(np.random.default_rng(self.forests.seed).permutation(len(outcome)) % 10)
        ridge = RidgeCV(np.logspace(-2, 4, 7))
        smooth = [cross_val_predict(ridge, basis, outcome, cv=split) for basis in self.bases]
        return _blend([self._out_of_bag(outcome, 5), *smooth], outcome)

    def propensity(self, treated: NDArray[np.bool_]) -> Array:
        split = PredefinedSplit(folds(treated, 5, self.forests.seed))
        smooth = [
            cross_val_predict(LogisticRegression(C=c, max_iter=500), basis, treated, cv=split, method="predict_proba")
            for basis, c in zip(self.bases, (1.0, 0.1), strict=True)
        ]
        target = treated.astype(float)
        blended = _blend([self._out_of_bag(target, 15), *(chances[:, 1] for chances in smooth)], target)
        return blended.clip(LEAST_PROPENSITY, 1 - LEAST_PROPENSITY)
