"""Simulated people with a known effect. The same covariates drive both the treatment and the outcome."""

import numpy as np

from screening.engine.samples import Sample

EFFECTS = {
    "none": lambda covariates: np.zeros(len(covariates)),
    "constant": lambda covariates: np.full(len(covariates), 2.0),
    "varying": lambda covariates: 2 + 1.5 * covariates[:, 2],
}


def planted(kind, seed, rows=1000):
    """The sample, and the true average effect."""
    random = np.random.default_rng(seed)
    covariates = random.normal(size=(rows, 5))
    first, second, third = covariates.T[:3]
    treated = random.random(rows) < 1 / (1 + np.exp(-0.8 * first - 0.8 * (second > 0) + 0.4))
    effect = EFFECTS[kind](covariates)
    outcome = 2 * first + 1.5 * (second > 0) + 0.5 * third**2 + effect * treated + random.normal(size=rows)
    return Sample(covariates, treated, outcome), effect.mean()
