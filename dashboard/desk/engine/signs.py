"""Signs in a client's recent record that a nutritionist should see. Each array ends with yesterday or this morning.

The thresholds are our own, but for 5 % in six months, the usual mark of a loss that needs explaining.
"""

import numpy as np

from armonia.diary.engine.series import Floats, average

SILENT_DAYS = 7
RECENT_DAYS, FEWEST_RECENT_DAYS = 14, 5
NOTABLE_LOSS_SHARE = 0.05
ON_GOAL_SHARE = 0.10
SUSPECT_GAP_SHARE, SUSPECT_PARTIAL_SHARE = 0.25, 1 / 3


def has_stopped(recorded_kcal: Floats) -> bool:
    return bool(np.isnan(recorded_kcal[-SILENT_DAYS:]).all())


def is_under(intake_kcal: Floats, floor_kcal: float) -> bool:
    recent = average(intake_kcal[-RECENT_DAYS:])
    return recent is not None and recent.days >= FEWEST_RECENT_DAYS and recent.value < floor_kcal


def has_lost_notably(trend_kg: Floats) -> bool:
    known = trend_kg[np.isfinite(trend_kg)]
    return bool(len(known) and known[-1] <= (1 - NOTABLE_LOSS_SHARE) * known.max())


def is_mostly_partial(recorded_kcal: Floats, believed_kcal: Floats) -> bool:
    recorded, believed = (np.isfinite(kcal[-2 * RECENT_DAYS :]).sum() for kcal in (recorded_kcal, believed_kcal))
    return bool(recorded - believed >= max(FEWEST_RECENT_DAYS, SUSPECT_PARTIAL_SHARE * recorded))


def is_implausible(expenditure_kcal: float, formula_kcal: float) -> bool:
    return abs(expenditure_kcal / formula_kcal - 1) > SUSPECT_GAP_SHARE


def days_on_goal(intake_kcal: Floats, goal_kcal: Floats) -> int | None:
    if np.isnan(goal_kcal).all():
        return None
    return int((np.abs(intake_kcal[-len(goal_kcal) :] / goal_kcal - 1) <= ON_GOAL_SHARE).sum())
