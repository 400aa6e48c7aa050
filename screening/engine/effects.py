"""A treatment's effect by each metalearner, with what the paper lacks: intervals, overlap, a placebo, and a held-out
test of whether the effect differs between people."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from screening.engine.adjustment import Adjuster
from screening.engine.learners import LEARNERS, Forests, folds, predict_effects
from screening.engine.questions import Array
from screening.engine.samples import Sample

FOLDS = 4
Z_95 = NormalDist().inv_cdf(0.975)
# 5 % for the five learners together.
VARIATION_LEVEL = 0.05 / len(LEARNERS)
COMPARABLE_PROPENSITY, LEAST_OVERLAP = 0.05, 0.9
# At a true rate of 5 %, more than 3 in 20 are called an effect 1.6 % of the time.
PLACEBOS, MOST_PLACEBOS_CALLED = 20, 3


@dataclass(frozen=True)
class Interval:
    effect: float
    low: float
    high: float

    @classmethod
    def of_mean(cls, scores: Array) -> "Interval":
        mean, reach = float(scores.mean()), float(Z_95 * scores.std(ddof=1) / np.sqrt(len(scores)))
        return cls(mean, mean - reach, mean + reach)

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


@dataclass(frozen=True)
class Estimate:
    learner: str
    average: Interval
    variation_p: float
    # For each row, from forests that did not see it: the predicted effect, and the doubly robust score.
    predicted: Array = field(repr=False)
    scores: Array = field(repr=False)

    @property
    def heterogeneous(self) -> bool:
        return self.variation_p < VARIATION_LEVEL


@dataclass(frozen=True)
class Findings:
    estimates: list[Estimate]
    # The share of people who could well have been in either arm.
    overlap: float
    placebos_called: int

    @property
    def overlap_passed(self) -> bool:
        return self.overlap >= LEAST_OVERLAP

    @property
    def placebo_passed(self) -> bool:
        return self.placebos_called <= MOST_PLACEBOS_CALLED


def robust_scores(surprise: Array, treated: NDArray[np.bool_], propensity: Array, predicted: Array | float) -> Array:
    """AIPW scores: a predicted effect, corrected by what it leaves of the outcome's `surprise` given the covariates."""
    excess = treated - propensity
    return predicted + excess / (propensity * (1 - propensity)) * (surprise - excess * predicted)


def variation_p(surprise: Array, excess: Array, predicted: Array) -> float:
    """One-sided: is the effect really larger where it was predicted to be?

    This is the best linear predictor of Chernozhukov, Demirer, Duflo and Fernández-Val.
    Each fold's rows train the other folds' forests, which can double the slope's variance, so it is doubled.
    """
    if np.ptp(predicted) < 1e-9 * surprise.std():
        return 1.0
    terms = np.column_stack([excess, excess * (predicted - predicted.mean())])
    solver = np.linalg.pinv(terms)
    slopes = solver @ surprise
    variance = np.sum((solver[1] * (surprise - terms @ slopes)) ** 2)
    return NormalDist().cdf(-slopes[1] / np.sqrt(2 * variance))


def placebo(adjuster: Adjuster, surprise: Array, propensity: Array, seed: int) -> Interval:
    """The effect of a sham treatment that goes to the same kinds of people as the real one, and does nothing."""
    sham = np.random.default_rng(seed).random(len(propensity)) < propensity
    return Interval.of_mean(robust_scores(surprise, sham, adjuster.propensity(sham), 0.0))


def _held_out_effects(learner: str, sample: Sample, forests: Forests, propensity: Array) -> Array:
    fold, predicted = folds(sample.treated, FOLDS, forests.seed), np.empty(len(propensity))
    for rows in (fold == each for each in range(FOLDS)):
        predicted[rows] = predict_effects(
            learner, sample.part(~rows), forests, sample.covariates[rows], propensity[rows]
        )
    return predicted


# On matrices this small, several threads spend longer waiting for each other than working.
@threadpool_limits.wrap(limits=1)
def estimate_effects(
    sample: Sample,
    forests: Forests,
    learners: Sequence[str] = LEARNERS,
    placebos: int = PLACEBOS,
    progress: Callable[[float], object] = lambda share: None,
) -> Findings:
    adjuster = Adjuster.of(sample.covariates, Forests(forests.seed, 3 * forests.trees))
    propensity = adjuster.propensity(sample.treated)
    surprise = sample.outcome - adjuster.expected_outcome(sample.outcome)
    estimates: list[Estimate] = []
    for learner in learners:
        progress(0.6 * len(estimates) / len(learners))
        predicted = _held_out_effects(learner, sample, forests, propensity)
        scores = robust_scores(surprise, sample.treated, propensity, predicted)
        p = variation_p(surprise, sample.treated - propensity, predicted)
        estimates.append(Estimate(learner, Interval.of_mean(scores), p, predicted, scores))
    called, quick = 0, Adjuster(adjuster.covariates, adjuster.bases, Forests(forests.seed, 30))
    for draw in range(placebos):
        progress(0.6 + 0.4 * draw / placebos)
        called += placebo(quick, surprise, propensity, forests.seed + 1 + draw).excludes_zero
    overlap = np.mean(np.minimum(propensity, 1 - propensity) >= COMPARABLE_PROPENSITY)
    return Findings(estimates, float(overlap), called)
