"""Where the core's constants start, before they are fitted across people, and how far each may be moved."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Guess:
    value: float
    # A standard deviation: of the logarithm, unless the value is `signed`. Zero holds the value fixed.
    doubt: float
    signed: bool = False


# A person's multiple of each response in `drivers`: its mean across people, the doubt of that, and its spread.
# Expenditure is a share of the formula's, and water is in kg per 1,000 kcal a day, kept up.
_RESPONSES = {
    "expenditure": (0.0, 0.0, 0.16),
    "energy": (1.0, 0.06, 0.12),
    "feast": (0.4, 0.2, 0.2),
    "activity": (0.5, 0.15, 0.4),
    "unlogged": (0.1, 0.15, 0.25),
    "gut": (0.17, 0.08, 0.15),
    "store": (0.15, 0.1, 0.15),
    "carb": (0.3, 0.12, 0.2),
    "bloat": (0.1, 0.1, 0.2),
    "unlogged_water": (0.1, 0.15, 0.3),
    "sweat": (0.0, 0.0, 0.15),
    "late": (0.6, 0.0, 0.4),
    "week_cos": (0.06, 0.03, 0.06),
    "week_sin": (0.0, 0.03, 0.06),
    "half_cos": (0.0, 0.0, 0.03),
    "half_sin": (0.0, 0.0, 0.03),
}
_FITTED_SPREADS = ("energy", "activity", "gut", "store", "carb", "bloat")
# What the filters of the bank differ in: the median across people, and the standard deviation of its logarithm.
# Those in kg or kcal are for a body of 80 kg.
_NOISES = {
    "reading_kg": (0.24, 0.45),
    "water_kg": (0.35, 0.3),
    "water_days": (4.5, 0.6),
    "tissue_kg": (0.03, 0.5),
    "slow_drift_kcal": (140.0, 0.6),
    "fast_drift_kcal": (60.0, 0.6),
    "unlogged_kg": (0.13, 0.5),
    # Multiplies the reading's noise and the water's alike.
    "restlessness": (1.0, 0.25),
}
NOISES = tuple(_NOISES)

GUESSES = {
    **{f"{name}.mean": Guess(mean, doubt, signed=True) for name, (mean, doubt, _) in _RESPONSES.items()},
    **{f"{name}.sd": Guess(sd, 0.4 if name in _FITTED_SPREADS else 0.0) for name, (_, _, sd) in _RESPONSES.items()},
    **{
        f"{name}.median": Guess(median, 0.0 if name == "restlessness" else 0.4) for name, (median, _) in _NOISES.items()
    },
    **{f"{name}.spread": Guess(spread, 0.0) for name, (_, spread) in _NOISES.items()},
    # How long each running value remembers.
    "usual_days": Guess(10.0, 0.5),
    "usual_activity_days": Guess(150.0, 0.0),
    "logging_days": Guess(7.0, 0.5),
    "gut_days": Guess(1.1, 0.4),
    "store_days": Guess(8.0, 0.0),
    "carb_days": Guess(2.8, 0.4),
    "fast_drift_days": Guess(12.0, 0.0),
    "untracked_days": Guess(40.0, 0.0),
    "evidence_days": Guess(80.0, 0.0),
    # Around this much above the usual, a day's energy starts to count as a feast's.
    "feast_kcal": Guess(800.0, 0.0),
    # Water answers intake as x / (1 + x / fullness) does, where x is intake over the formula's expenditure.
    "fullness": Guess(2.5, 0.7),
    # Hall's 0.14 over 14 days is for true intake. A diary's changes are offset further, by activity and by logging.
    "adaptation_share": Guess(0.18, 0.35),
    "adaptation_days": Guess(14.0, 0.5),
    # The doubt that a day adds to expenditure, as a share of a change of diet.
    "shift_share": Guess(0.05, 0.5),
    # The doubt that a day adds to water, for each 1,000 kcal by which it is unusual.
    "unusual_water_kg": Guess(0.08, 0.6),
    "unlogged_water_kg": Guess(0.2, 0.5),
    "untracked_kcal": Guess(250.0, 0.4),
    # Student's t: the fewer the degrees of freedom, the less a stray reading moves the state.
    "degrees": Guess(8.0, 0.5),
    # The share of a stray reading's excess that is taken for a lasting step, as when the scale is changed.
    "step_share": Guess(0.2, 0.4),
    # Evidence for a filter is tempered, since none of them is the truth.
    "evidence_weight": Guess(0.5, 0.4),
    "evening_share": Guess(0.1, 0.0),
    # Multiply the standard deviation of tomorrow's forecast, and of one for weeks ahead.
    "near_width": Guess(0.95, 0.2),
    "far_width": Guess(0.95, 0.2),
}
