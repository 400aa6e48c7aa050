"""The day table as models read it: an array for each measure, a slot for every calendar day, NaN for unknown."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from armonia.diary.engine.days import FULL, Day

Floats = NDArray[np.float64]

WEEK = 7
# An 80 % interval reaches this many standard deviations each way.
Z_80 = 1.2816
FOOD = ("intake_kcal", "carb_g", "protein_g", "fat_g", "tef_kcal", "balance_kcal")
BODY = ("weight_kg", "fat_pct", "muscle_kg")
OTHER = ("active_kcal", "steps", "rmr_kcal", "tea_kcal", "sleep_minutes")


def _weight_hour(day: Day) -> float | None:
    return day.weight_time.hour + day.weight_time.minute / 60 if day.weight_time else None


@dataclass(frozen=True)
class Series:
    """Only believed values: food is unknown on any day that is not full, and so is a doubted weight."""

    start: dt.date
    weight_kg: Floats
    weight_hour: Floats
    fat_pct: Floats
    muscle_kg: Floats
    intake_kcal: Floats
    carb_g: Floats
    protein_g: Floats
    fat_g: Floats
    tef_kcal: Floats
    balance_kcal: Floats
    active_kcal: Floats
    steps: Floats
    rmr_kcal: Floats
    tea_kcal: Floats
    sleep_minutes: Floats
    # 1 where a band measured the day's activity, and where illness, menstruation or medication is marked.
    has_band: Floats
    has_event: Floats

    @classmethod
    def from_days(cls, days: Sequence[Day], start: dt.date, end: dt.date, today: dt.date | None = None) -> "Series":
        """From `start` up to, but not on, `end`. Food counts on `today` only once that day is marked."""
        inside = [day for day in days if start <= day.date < end]
        eaten = [day for day in inside if day.diary == FULL and (today is None or day.date < today or day.marked)]
        weighed = [day for day in inside if not day.weight_doubt]

        def column(rows: list[Day], value: Callable[[Day], float | None], fill: float = np.nan) -> Floats:
            array = np.full(max((end - start).days, 0), fill)
            array[[(day.date - start).days for day in rows]] = np.array([value(day) for day in rows], dtype=float)
            return array

        groups = ((FOOD, eaten), (BODY, weighed), (OTHER, inside))
        return cls(
            start=start,
            weight_hour=column(weighed, _weight_hour),
            has_band=column(inside, lambda day: not day.tea_assumed, 0.0),
            has_event=column(inside, lambda day: bool(day.events), 0.0),
            **{name: column(rows, attrgetter(name)) for names, rows in groups for name in names},
        )

    def __len__(self) -> int:
        return len(self.weight_kg)

    def __getitem__(self, span: slice) -> "Series":
        arrays = {each.name: getattr(self, each.name)[span] for each in fields(self) if each.name != "start"}
        return Series(start=self.start + dt.timedelta(days=span.indices(len(self))[0]), **arrays)

    @property
    def dates(self) -> list[dt.date]:
        return [self.start + dt.timedelta(days=offset) for offset in range(len(self))]


@dataclass(frozen=True)
class Average:
    value: float
    days: int


def average(values: Floats) -> Average | None:
    """The mean over the days that have a value, and how many those are: an unlogged day is not a day of zero."""
    known = values[np.isfinite(values)]
    return Average(float(known.mean()), len(known)) if len(known) else None
