"""What is known of people in general, before one person's records are seen."""

from dataclasses import dataclass

import numpy as np

from armonia.diary.engine.series import Floats
from avatar.engine.drivers import RESPONSES

# Starting beliefs, as (mean, standard deviation) across people. Water is in kg per 1,000 kcal a day, kept up.
RESPONSE_BELIEFS = {
    "expenditure": (0.0, 0.35),
    "energy": (1.0, 0.15),
    "activity": (0.4, 0.25),
    "unlogged": (0.3, 0.4),
    "gut": (0.2, 0.15),
    "store": (0.2, 0.25),
    "carb": (0.3, 0.25),
    "unlogged_water": (0.2, 0.4),
    "sweat": (0.0, 0.15),
    "late": (0.6, 0.4),
    "week_cos": (0.05, 0.07),
    "week_sin": (0.0, 0.07),
    "half_cos": (0.0, 0.03),
    "half_sin": (0.0, 0.03),
}
# As (median, standard deviation of the logarithm) across people. Those in kg are for a body of 80 kg.
NOISE_BELIEFS = {
    "reading_kg": (0.25, 0.5),
    "water_kg": (0.35, 0.4),
    "water_days": (4.0, 0.7),
    "tissue_kg": (0.03, 0.5),
    "slow_drift_kcal": (200.0, 0.6),
    "fast_drift_kcal": (70.0, 0.7),
    "unlogged_kg": (0.15, 0.5),
}
NOISES = tuple(NOISE_BELIEFS)


@dataclass(frozen=True)
class Prior:
    response_mean: Floats
    response_sd: Floats
    log_noise_mean: Floats
    log_noise_sd: Floats


def starting_prior() -> Prior:
    mean, sd = np.array([RESPONSE_BELIEFS[name] for name in RESPONSES]).T
    median, spread = np.array(list(NOISE_BELIEFS.values())).T
    return Prior(mean, sd, np.log(median), spread)
