"""Questions put to a forecast: what intake reaches a weight, what then holds it, and how likely that is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from statistics import NormalDist

import numpy as np

from armonia.diary.engine.series import WEEK
from avatar.engine.forecast import Forecast
from diets.engine.phases import EVERY_DAY_ALIKE, Phase, Simulate, regimen_of

HOLDING_DAYS = 12 * WEEK
LEAST_KCAL, MOST_KCAL = 0.0, 9000.0
# Within this of a target counts as there: a morning's water alone moves the scale by about as much.
NEAR_KG = 1.0


def _root_kcal(excess: Callable[[float], float], guess_kcal: float) -> float:
    """The secant method, which needs few steps because weight is nearly linear in intake. It stops at the bounds."""
    kcal, other = guess_kcal, guess_kcal - 200
    value, other_value = excess(kcal), excess(other)
    for _ in range(8):
        if value == other_value:
            break
        step = float(np.clip(kcal - value * (kcal - other) / (value - other_value), LEAST_KCAL, MOST_KCAL))
        if abs(step - kcal) < 2:
            return step
        other, other_value, kcal, value = kcal, value, step, excess(step)
    return kcal


def intake_to_reach(simulate: Simulate, start: date, phase: Phase, target_kg: float) -> float:
    """The steady intake after which the scale is expected to read `target_kg` when `phase` ends."""

    def excess(kcal: float) -> float:
        return float(simulate(regimen_of([replace(phase, energy_kcal=kcal)], start)).weight_kg[-1]) - target_kg

    return _root_kcal(excess, phase.energy_kcal)


def intake_to_hold(simulate: Simulate, start: date, phases: Sequence[Phase], guess_kcal: float) -> float:
    """The intake that keeps tissue where `phases`, if there are any, leave it, with the last one's activity.

    It is not that day's expenditure, which itself moves once intake does.
    """
    last = phases[-1] if phases else Phase(0, guess_kcal)
    holding = replace(last, days=HOLDING_DAYS, weekday_energy_kcal=EVERY_DAY_ALIKE)

    def excess(kcal: float) -> float:
        tissue = simulate(regimen_of([*phases, replace(holding, energy_kcal=kcal)], start)).tissue_kg
        return float(tissue[-1] - tissue[-1 - HOLDING_DAYS])

    return _root_kcal(excess, guess_kcal)


def chance_of_reaching(forecast: Forecast, from_kg: float, target_kg: float) -> float:
    """Of ending near the target or beyond it; or, if the target is to stay put, of ending near it."""
    end = NormalDist(float(forecast.weight_kg[-1]), float(forecast.sd_kg[-1]))
    under_top, under_bottom = end.cdf(target_kg + NEAR_KG), end.cdf(target_kg - NEAR_KG)
    if abs(target_kg - from_kg) <= NEAR_KG:
        return under_top - under_bottom
    return under_top if target_kg < from_kg else 1 - under_bottom


def least_passing(passes: Callable[[int], bool], low: int, high: int) -> int | None:
    """The smallest number from `low` to `high` that passes, given that all above it do."""
    if not passes(high):
        return None
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if passes(middle) else (middle + 1, high)
    return high
