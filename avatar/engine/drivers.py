"""What a diary and a band say should happen to weight, before any reading is seen. Every value looks only backward."""

import datetime as dt
from dataclasses import dataclass, fields, replace
from itertools import accumulate

import numpy as np

from armonia.accounts.engine.units import KCAL_PER_G
from armonia.diary.engine.series import Floats, Series
from avatar.engine import hall
from avatar.engine.forecast import Regimen

# Each response is a course of weight, of which a person has some multiple. Those of tissue come first.
TISSUE_RESPONSES = ("expenditure", "energy", "activity", "unlogged")
WATER_RESPONSES = (
    "gut",
    "store",
    "carb",
    "unlogged_water",
    "sweat",
    "late",
    "week_cos",
    "week_sin",
    "half_cos",
    "half_sin",
)
RESPONSES = TISSUE_RESPONSES + WATER_RESPONSES

# The share of a running value that is kept from one day to the next.
USUAL_KEEP, USUAL_ACTIVITY_KEEP, LOGGING_KEEP = 0.9, 0.98, 0.9
GUT_KEEP, STORE_KEEP, CARB_KEEP = 0.4, 0.85, 0.65
KCAL_PER_STEP_AND_KG = 0.0005
MOST_ACTIVITY_SWING_KCAL = 1500.0
MORNING_ENDS_HOUR, EVENING_STARTS_HOUR = 10.0, 20.0


def smooth(values: Floats, keep: float, start: float = 0.0) -> Floats:
    """The running mean on each morning: one slot more than `values`."""
    running = accumulate(((1 - keep) * values).tolist(), lambda kept, new: keep * kept + new, initial=start)
    return np.fromiter(running, float, len(values) + 1)


def usual(values: Floats, keep: float, otherwise: float) -> Floats:
    """The running mean of the known values on each morning."""
    known, trace = np.isfinite(values), 1e-6
    return (smooth(np.where(known, values, 0.0), keep) + trace * otherwise) / (smooth(known * 1.0, keep) + trace)


@dataclass(frozen=True)
class Lived:
    """A slot a day, whether recorded or planned."""

    intake_kcal: Floats
    carb_kcal: Floats
    macros_kcal: Floats
    extra_activity_kcal: Floats
    active_kcal: Floats
    steps: Floats
    weight_hour: Floats
    has_event: Floats

    @classmethod
    def planned(cls, regimen: Regimen) -> "Lived":
        carb = KCAL_PER_G["carb"] * regimen.carb_g
        macros = carb + KCAL_PER_G["protein"] * regimen.protein_g + KCAL_PER_G["fat"] * regimen.fat_g
        extra, unknown = np.nan_to_num(regimen.extra_activity_kcal), np.full(len(regimen), np.nan)
        return cls(regimen.intake_kcal, carb, macros, extra, unknown, unknown, unknown, np.zeros(len(regimen)))

    @classmethod
    def recorded(cls, series: Series) -> "Lived":
        measured = {name: getattr(series, name) for name in ("steps", "weight_hour", "has_event")}
        active_kcal = np.where(series.has_band > 0, series.active_kcal, np.nan)
        return replace(cls.planned(Regimen.eaten(series)), active_kcal=active_kcal, **measured)

    def then(self, days: int, later: "Lived") -> "Lived":
        """The first `days` of this, followed by `later`."""
        names = [each.name for each in fields(self)]
        return Lived(*(np.concatenate([getattr(self, name)[:days], getattr(later, name)]) for name in names))


@dataclass(frozen=True)
class Drivers:
    """Arrays have a slot for each day, which stands for its morning or for what follows it."""

    base: hall.Baseline
    logged: Floats
    usual_kcal: Floats
    # How far the day's energy balance can be worked out: 1 when it is logged, and fading through a gap in the diary.
    tracked: Floats
    # The share of a change in tissue on the first morning that is left on this one. Upkeep wears it away.
    remaining: Floats
    # The weight that planned activity has taken off.
    worked_kg: Floats
    # By day and response, for a weigh-in in the morning and for one in the evening.
    morning: Floats
    evening: Floats
    # From 0 in the morning to 1 in the evening, and NaN where no weigh-in has had a time.
    lateness: Floats
    has_event: Floats
    # What the network reads: each day's intake, carbohydrate and activity against the usual, in 1,000 kcal.
    unusual: Floats


def built_kg(spare_kcal: Floats, remaining: Floats, base: hall.Baseline) -> Floats:
    """Each morning's tissue from the spare energy of the days before it, along the last axis."""
    gained = np.cumsum(spare_kcal[..., :-1] / remaining[1:], axis=-1) * remaining[1:] / base.kcal_per_kg
    return np.concatenate([np.zeros((*gained.shape[:-1], 1)), gained], axis=-1)


def _carb_kcal(lived: Lived, eaten: Floats) -> Floats:
    """Energy that the macros do not cover takes the person's usual share of carbohydrate."""
    covered = np.where(np.isnan(lived.macros_kcal), lived.intake_kcal, lived.macros_kcal)
    known = np.isfinite(lived.carb_kcal) & np.isfinite(lived.intake_kcal) & (covered > 0)
    shares = np.divide(lived.carb_kcal, covered, out=np.full(len(eaten), np.nan), where=known).clip(0, 1)
    share = usual(shares, USUAL_ACTIVITY_KEEP, shares[known][0] if known.any() else hall.CARB_SHARE)[:-1]
    return np.where(known, np.minimum(lived.carb_kcal, eaten) + share * np.maximum(eaten - covered, 0), share * eaten)


def _activity_kcal(lived: Lived, weight_kg: float) -> Floats:
    """Only the departure from a tracker's own usual figure counts, so its bias never enters."""

    def departure(values: Floats) -> Floats:
        worn = np.where(values > 0, values, np.nan)
        return worn - usual(worn, USUAL_ACTIVITY_KEEP, 0.0)[1:]

    by_band, by_steps = departure(lived.active_kcal), departure(KCAL_PER_STEP_AND_KG * weight_kg * lived.steps)
    either = np.nan_to_num(np.where(np.isnan(by_band), by_steps, by_band))
    return either.clip(-MOST_ACTIVITY_SWING_KCAL, MOST_ACTIVITY_SWING_KCAL)


def drivers(lived: Lived, start: dt.date, base: hall.Baseline) -> Drivers:
    logged = np.isfinite(lived.intake_kcal) * 1.0
    usual_kcal = usual(lived.intake_kcal, USUAL_KEEP, base.intake_kcal)[:-1]
    tracked = np.maximum(logged, smooth(logged, LOGGING_KEEP)[:-1])
    eaten = np.where(logged, lived.intake_kcal, usual_kcal)
    more, carb, activity = eaten - base.intake_kcal, _carb_kcal(lived, eaten), _activity_kcal(lived, base.weight_kg)
    adaptation = hall.ADAPTATION_SHARE * smooth(tracked * more, 1 - 1 / hall.ADAPTATION_DAYS)[:-1]
    remaining = np.cumprod(np.r_[1.0, 1 - tracked[:-1] * base.upkeep_kcal_per_kg / base.kcal_per_kg])
    skipped = tracked * (1 - logged)
    spare = [-1000 * tracked, tracked * ((1 - hall.THERMIC_SHARE) * more - adaptation), -activity, 1000 * skipped]
    tissue = built_kg(np.array([*spare, -lived.extra_activity_kcal]), remaining, base)
    carb_more = carb - carb[0] / max(eaten[0], 1.0) * base.intake_kcal
    water = [
        smooth(more / 1000, GUT_KEEP),
        smooth(more / 1000, STORE_KEEP),
        smooth(carb_more / 1000, CARB_KEEP),
        smooth(skipped, CARB_KEEP),
        smooth(activity / 1000, GUT_KEEP),
    ]
    late = ((lived.weight_hour - MORNING_ENDS_HOUR) / (EVENING_STARTS_HOUR - MORNING_ENDS_HOUR)).clip(0, 1)
    usually_late = usual(late, USUAL_ACTIVITY_KEEP, 0.0)[1:]
    lateness = np.where(np.isfinite(late), late, np.where(np.isfinite(late).cumsum(), usually_late, np.nan))
    turn = 2 * np.pi * (start.weekday() + np.arange(len(eaten))) / 7
    clock = [np.nan_to_num(lateness - usually_late), np.cos(turn), np.sin(turn), np.cos(2 * turn), np.sin(2 * turn)]
    morning = np.array([*tissue[:-1], *(each[:-1] for each in water), *clock]).T
    evening = np.array([*tissue[:-1], *(each[1:] for each in water), *clock]).T
    unusual = np.array([eaten - usual_kcal, carb - usual(carb, USUAL_KEEP, carb[0])[:-1], activity]).T / 1000
    return Drivers(
        base, logged, usual_kcal, tracked, remaining, tissue[-1], morning, evening, lateness, lived.has_event, unusual
    )
