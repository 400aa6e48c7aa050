"""The charts of plans."""

from collections.abc import Sequence
from datetime import timedelta

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import ArrayLike

from armonia.accounts.access import Access
from armonia.charts import Band, Chart, Dots, Line, Shade
from armonia.charts.layers import Layer
from armonia.diary import table
from armonia.diary.engine.series import WEEK
from avatar.engine.forecast import Forecast
from diets.progress import Progress
from diets.subject import Subject

LONGEST_UNSMOOTHED_DAYS = 35


def _calm(values: ArrayLike) -> np.ndarray:
    """Without the weekly rhythm, which on a chart of months is only a ripple."""
    daily = np.array(values)
    if len(daily) <= LONGEST_UNSMOOTHED_DAYS + 1:
        return daily
    weekly = np.convolve(daily, np.ones(WEEK) / WEEK, "valid")
    last = weekly[-1] + WEEK // 2 * (weekly[-1] - weekly[-2])
    known_days = [0, *np.arange(len(weekly)) + WEEK // 2, len(daily) - 1]
    return np.interp(np.arange(len(daily)), known_days, [daily[0], *weekly, last])


def _weighed(subject: Subject, days_ahead: int) -> Dots:
    """The weigh-ins that lead up to the start, and any since."""
    first = subject.start - timedelta(days=min(max(days_ahead // 3, 7), 60))
    last = min(subject.start + timedelta(days=days_ahead), subject.access.person.today())
    rows = [day for day in table.days(subject.access.person, first, last + timedelta(days=1)) if not day.weight_doubt]
    weighed = [(day.date, day.weight_kg) for day in rows if day.weight_kg]
    return Dots(_("Weighed"), [day for day, _kg in weighed], [kg for _day, kg in weighed])


def _untested(subject: Subject, forecast: Forecast) -> list[Shade]:
    dates, tested = forecast.dates, subject.avatar.validated_days
    return (
        [Shade(_("Further ahead than has been tested"), [dates[tested], dates[-1]])] if tested < len(dates) - 1 else []
    )


def plan_chart(subject: Subject, forecast: Forecast, target_kg: float | None = None) -> Chart:
    dates = forecast.dates
    layers: list[Layer] = [
        *_untested(subject, forecast),
        Band(_("8 times in 10"), dates, _calm(forecast.low_kg), _calm(forecast.high_kg)),
        _weighed(subject, len(dates) - 1),
        Line(_("Forecast"), dates, _calm(forecast.weight_kg)),
    ]
    if target_kg:
        layers.append(Line(_("Target"), [dates[0], dates[-1]], [target_kg] * 2, "intake", dashed=True))
    # xgettext:no-python-format
    return Chart.of_weight(_("Forecast weight, with its 80 % interval"), layers, subject.access.units)


def comparison_chart(subject: Subject, named: Sequence[tuple[str, Forecast]], *, bands: bool) -> Chart:
    longest = max((forecast for _name, forecast in named), key=lambda forecast: forecast.dates[-1])
    layers: list[Layer] = [*_untested(subject, longest)]
    for colour, (name, forecast) in enumerate(named, 1):
        if bands:
            layers.append(Band("", forecast.dates, _calm(forecast.low_kg), _calm(forecast.high_kg), str(colour)))
        layers.append(Line(name, forecast.dates, _calm(forecast.weight_kg), str(colour)))
    return Chart.of_weight(_("Forecast weight under each plan"), layers, subject.access.units)


def progress_chart(access: Access, progress: Progress, expected: Forecast | None) -> Chart:
    """Figure 6 of the metabolic avatar paper."""
    course = progress.course
    dates = [course.date_of(day) for day in range(min(max(2 * progress.day, 28), course.days) + 1)]
    planned = {name: _calm(values[: len(dates)]) for name, values in course.planned.items()}
    layers: list[Layer] = [
        Band(_("8 times in 10"), dates, planned["low_kg"], planned["high_kg"]),
        Line(_("Planned"), dates, planned["weight_kg"]),
        Dots(_("Weighed"), progress.lived.dates, progress.lived.weight_kg),
    ]
    if expected:
        layers.append(Line(_("Expected from what was eaten"), expected.dates, _calm(expected.weight_kg), "intake"))
    return Chart.of_weight(_("Planned, expected and weighed"), layers, access.units)
