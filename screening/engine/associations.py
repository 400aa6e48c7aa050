"""Which habits go with a lower BMI in a survey, and whether that differs enough between people to say for whom."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from screening.engine.effects import Interval, estimate_effects
from screening.engine.habits import HABITS, background
from screening.engine.learners import Forests
from screening.engine.leaves import Leaves
from screening.engine.questions import Array, filled
from screening.engine.samples import FEWEST_IN_AN_ARM, Sample


def _study(sample: Sample, seed: int) -> tuple[Leaves | None, dict[str, Any]]:
    findings = estimate_effects(sample, Forests(seed), learners=["X"], placebos=0)
    estimate = findings.estimates[0]
    # The placebos are the slow check, so they run only where the others pass.
    passed = findings.overlap_passed and estimate.heterogeneous
    passed = passed and estimate_effects(sample, Forests(seed), learners=[]).placebo_passed
    found = asdict(estimate.average) | {
        "overlap": findings.overlap,
        "variation_p": estimate.variation_p,
        "passed": passed,
    }
    if not passed:
        return None, found
    # A person is told of the third that they fall in, for which held-out scores give an honest interval.
    edges = np.quantile(estimate.predicted, [1 / 3, 2 / 3])
    third = np.searchsorted(edges, estimate.predicted)
    if len(set(third)) < 3:
        return None, found | {"passed": False}
    thirds = [asdict(Interval.of_mean(estimate.scores[third == each])) for each in range(3)]
    summary = Forests(seed, trees=30).fit(sample.covariates, estimate.predicted, leaf=20, max_depth=7)
    return Leaves.of(summary.estimators_, 1 / summary.n_estimators), found | {"edges": edges.tolist(), "thirds": thirds}


def learn_associations(
    codes: Array, bmi: Array, seed: int, progress: Callable[[float], object]
) -> tuple[dict[str, Leaves], dict[str, dict[str, Any]]]:
    """Trees for the habits that pass every check, and the findings for all that enough people keep and lack."""
    trees, findings = {}, {}
    for done, habit in enumerate(HABITS):
        progress(done / len(HABITS))
        kept = habit.kept(codes)
        if min((kept == 0).sum(), (kept == 1).sum()) < FEWEST_IN_AN_ARM:
            continue
        sample = Sample(filled(background(codes, habit)), kept == 1, bmi).part(~np.isnan(kept))
        summary, findings[habit.question] = _study(sample, seed)
        if summary:
            trees[habit.question] = summary
    return trees, findings
