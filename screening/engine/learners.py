"""The T, X, S, SX and SXwint metalearners on random forests. Each predicts the treatment's effect on new rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestRegressor

from screening.engine.questions import Array
from screening.engine.samples import Sample

LEARNERS = ("T", "X", "S", "SX", "SXwint")
MOST_ROWS_A_TREE = 2000


@dataclass(frozen=True)
class Forests:
    seed: int
    trees: int = 50

    def fit(self, covariates: Array, target: Any, leaf: int = 5, **options: Any) -> Any:
        rows = min(len(target), MOST_ROWS_A_TREE)
        forest = RandomForestRegressor(
            self.trees, min_samples_leaf=leaf, max_features=0.5, max_samples=rows, random_state=self.seed, **options
        )
        return forest.fit(covariates, target)


# The expected outcome of some rows, if all or none were treated.
Response = Callable[[Array, bool], Array]


def _response_by_arm(sample: Sample, forests: Forests) -> Response:
    arms = [sample.part(sample.treated == arm) for arm in (False, True)]
    fitted = [forests.fit(arm.covariates, arm.outcome) for arm in arms]
    return lambda covariates, treated: fitted[treated].predict(covariates)


def _joint_response(sample: Sample, forests: Forests, *, interactions: bool) -> Response:
    def inputs(covariates: Array, treated: Any) -> Array:
        column = np.broadcast_to(treated, len(covariates))[:, None]
        return np.hstack([covariates, column, *([covariates * column] if interactions else [])])

    fitted = forests.fit(inputs(sample.covariates, sample.treated), sample.outcome)
    return lambda covariates, treated: fitted.predict(inputs(covariates, treated))


def _crossed(response: Response, sample: Sample, forests: Forests, new: Array, propensity: Array) -> Array:
    """Impute each person's missing outcome, learn the gaps in each arm, and blend the two.

    The paper weights the untreated arm's model by P(untreated). As in Künzel et al. (2019) it is P(treated) here:
    that model leans on the treated arm's response, which is best known where many are treated.
    """
    controls, treated = sample.part(~sample.treated), sample.part(sample.treated)
    from_controls = forests.fit(controls.covariates, response(controls.covariates, True) - controls.outcome, leaf=10)
    from_treated = forests.fit(treated.covariates, treated.outcome - response(treated.covariates, False), leaf=10)
    return propensity * from_controls.predict(new) + (1 - propensity) * from_treated.predict(new)


def folds(treated: NDArray[np.bool_], count: int, seed: int) -> NDArray[np.intp]:
    """Each row's fold, at random, with each arm spread evenly."""
    order = np.lexsort((np.random.default_rng(seed).random(len(treated)), treated))
    return np.argsort(order) % count


def predict_effects(learner: str, sample: Sample, forests: Forests, new: Array, propensity: Array) -> Array:
    """Fit on `sample`, and give the effect for each of the `new` rows, whose chance of treatment is `propensity`."""
    if learner in ("T", "X"):
        response = _response_by_arm(sample, forests)
    elif learner == "S":
        response = _joint_response(sample, forests, interactions=True)
    else:
        first_half = folds(sample.treated, 2, forests.seed) == 0
        response = _joint_response(sample.part(first_half), forests, interactions=learner == "SXwint")
        sample = sample.part(~first_half)
    if learner in ("T", "S"):
        return response(new, True) - response(new, False)
    return _crossed(response, sample, forests, new, propensity)
