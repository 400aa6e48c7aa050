"""The weekly look at a followed plan. Its rules keep corrections from ratcheting intake down as logging fades."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from armonia.diary.engine.series import WEEK, Floats, Series, average

# The first fortnight's change is mostly water, so the first week that counts is the third.
WATER_DAYS = 14
FEWEST_FULL_DAYS, FEWEST_WEIGH_INS = 5, 3
LARGEST_KCAL, SMALLEST_KCAL = 100, 30
LARGEST_TOTAL_CUT_KCAL = 200
# Logging this far under the goal without the loss that should follow looks like food going unlogged.
FADING_SHARE = 0.9
PACE_DAYS = 21

# Our own assumption of how far an average day strays from a plan, and how many weeks of a record it is worth.
USUAL_STRAYING_KCAL, USUAL_STRAYING_WEEKS = 150.0, 2


class Verdict(StrEnum):
    TOO_EARLY = "too_early"
    TOO_LITTLE_DATA = "too_little_data"
    ON_TRACK = "on_track"
    NO_MORE_CUTS = "no_more_cuts"
    CORRECTION = "correction"
    TOO_FAST = "too_fast"


@dataclass(frozen=True)
class Advice:
    verdict: Verdict
    correction_kcal: float = 0.0


def weighed_loss_kg_a_week(weight_kg: Floats) -> float | None:
    """The slope of the weigh-ins of the last three weeks, if they span enough of them to have one."""
    recent = weight_kg[-PACE_DAYS:]
    days = np.flatnonzero(np.isfinite(recent))
    if len(days) < FEWEST_WEIGH_INS or np.ptp(days) < WEEK:
        return None
    return float(-WEEK * np.polyfit(days, recent[days], 1)[0])


def advise(lived: Series, goal_kcal: Floats, needed_kcal: float, so_far_kcal: float, fastest_kg: float) -> Advice:
    """`lived` runs from the plan's first day through this morning, and `goal_kcal` through yesterday.

    `needed_kcal` is the change that would restore the planned pace, and `so_far_kcal` the sum of earlier corrections.
    """
    pace = weighed_loss_kg_a_week(lived.weight_kg[WEEK:])
    if pace is not None and pace > fastest_kg:
        return Advice(Verdict.TOO_FAST, LARGEST_KCAL)
    if len(goal_kcal) < WATER_DAYS + WEEK:
        return Advice(Verdict.TOO_EARLY)
    eaten = lived.intake_kcal[: len(goal_kcal)]
    week = average(eaten[-WEEK:] / goal_kcal[-WEEK:])
    if week is None or week.days < FEWEST_FULL_DAYS or np.isfinite(lived.weight_kg[-WEEK:]).sum() < FEWEST_WEIGH_INS:
        return Advice(Verdict.TOO_LITTLE_DATA)
    correction = float(round(np.clip(needed_kcal, -LARGEST_KCAL, LARGEST_KCAL), -1))
    if abs(correction) < SMALLEST_KCAL:
        return Advice(Verdict.ON_TRACK)
    if correction < 0:
        correction = max(correction, -LARGEST_TOTAL_CUT_KCAL - so_far_kcal)
        if week.value < FADING_SHARE or correction > -SMALLEST_KCAL:
            return Advice(Verdict.NO_MORE_CUTS)
    return Advice(Verdict.CORRECTION, correction)


def straying_kcal(eaten_kcal: Floats, goal_kcal: Floats) -> float:
    """How far a week's average intake tends to be from the plan: the usual figure, moved by a person's own weeks."""
    gaps = eaten_kcal - goal_kcal
    weeks = [week for first in range(0, len(gaps), WEEK) if (week := average(gaps[first : first + WEEK]))]
    squares = [week.value**2 for week in weeks if week.days >= FEWEST_FULL_DAYS]
    return float(np.sqrt(np.mean([USUAL_STRAYING_KCAL**2] * USUAL_STRAYING_WEEKS + squares)))
