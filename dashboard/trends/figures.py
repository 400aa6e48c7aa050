"""The dashboard's Plotly figures, as plain dictionaries: Plotly's own classes take longer to build than to draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import get_format
from django.utils.html import escape
from django.utils.translation import gettext as _

from armonia.accounts.units import Units
from armonia.charts.axes import date_axis
from armonia.diary.engine.series import Floats
from dashboard.trends.period import Period

Figure = dict[str, Any]

MS_A_DAY = 86_400_000
# Past this, a bar for each day would be thinner than a pixel, so bars show weekly means.
MOST_DAILY_BARS = 190


@dataclass(frozen=True)
class Figures:
    period: Period
    units: Units
    # The theme's colours by name, which only the browser knows.
    colours: Mapping[str, str]

    @property
    def bar_days(self) -> int:
        return 1 if len(self.period.series) <= MOST_DAILY_BARS else 7

    def weight(self) -> Figure | None:
        believed, per_kg = self.period.series.weight_kg, self.units.per_kg
        traces = [
            self._dots(_("Weighed"), believed * per_kg, "reading"),
            self._line(_("Trend"), self.period.trend_kg * per_kg, "weight"),
        ]
        return self._figure(traces, self.units.mass_unit)

    def energy(self) -> Figure | None:
        series, per_kcal = self.period.series, self.units.per_kcal
        full = np.isfinite(series.intake_kcal)
        # Every part is averaged over the same days, so that a week's parts add up.
        counted = np.where(full | (self.bar_days == 1), per_kcal, np.nan)
        band, activity = series.has_band > 0, series.tea_kcal * counted
        traces = [
            self._bars(_("Resting"), series.rmr_kcal * counted, "expenditure"),
            self._bars(_("Activity"), activity * band, "activity"),
            self._bars(_("Activity, assumed"), activity * ~band, "activity", faint=True),
            self._bars(_("Digestion"), series.tef_kcal * counted, "digestion"),
            self._dots(_("Eaten"), series.intake_kcal * per_kcal, "intake", self.bar_days),
        ]
        if self.bar_days == 1:
            partial = np.where(full, np.nan, self.period.recorded("intake_kcal")) * per_kcal
            traces.append(self._dots(_("Partial day"), partial, "intake", symbol="circle-open"))
        return self._figure(traces, self.units.energy_unit, decimals=0) if full.any() else None

    def balance(self) -> Figure | None:
        balance, bias = self.period.series.balance_kcal * self.units.per_kcal, self.period.bias
        traces = [self._bars(_("Recorded balance"), balance, "balance")]
        if bias:
            level = np.full(len(balance), bias.kcal * self.units.per_kcal)
            traces.append(self._line(_("Where weight holds"), level, "weight", dash="dash"))
        return self._figure(traces, self.units.energy_unit, decimals=0)

    def macros(self) -> Figure | None:
        series = self.period.series
        traces = [
            self._bars(_("Carbohydrate"), series.carb_g, "carb"),
            self._bars(_("Protein"), series.protein_g, "protein"),
            self._bars(_("Fat"), series.fat_g, "fat"),
        ]
        return self._figure(traces, "g", decimals=0)

    def weekdays(self) -> Figure | None:
        series = self.period.series
        known = np.isfinite(series.balance_kcal)
        names = [str(WEEKDAYS_ABBR[weekday]) for weekday in range(7)]
        violin = {
            "type": "violin",
            "x": [names[day.weekday()] for day, counts in zip(series.dates, known, strict=True) if counts],
            "y": _listed(series.balance_kcal[known] * self.units.per_kcal),
            "line": {"color": self.colours.get("balance"), "width": 1.5},
            "meanline": {"visible": True},
            "points": False,
            "spanmode": "hard",
            "hoverinfo": "skip",
        }
        figure = self._figure([violin], self.units.energy_unit, decimals=0) if known.sum() >= 7 else None
        if figure:
            figure["layout"]["xaxis"] = {"type": "category", "categoryarray": names, "fixedrange": True}
        return figure

    def measure(self, name: str, label: str, unit: str, scale: float = 1.0) -> Figure | None:
        return self._figure([self._dots(label, self.period.recorded(name) * scale, "weight")], unit)

    def daily(self, name: str, label: str, unit: str, scale: float = 1.0) -> Figure | None:
        bars = self._bars(label, self.period.recorded(name) * scale, "expenditure")
        return self._figure([bars], unit, decimals=0 if scale == 1 else 1)

    def workouts(self) -> Figure | None:
        timed = [workout for workout in self.period.workouts if workout.minutes]
        dots = self._dots(_("Workout"), np.empty(0), "expenditure") | {
            "x": [workout.date.isoformat() for workout in timed],
            "y": [workout.minutes for workout in timed],
            # Plotly reads markup in hover text.
            "hovertext": [escape(workout.name) for workout in timed],
        }
        return self._figure([dots], _("minutes"), decimals=0)

    def _trace(self, label: str, values: Floats, days: int) -> Figure:
        spans = np.pad(values, (0, -len(values) % days), constant_values=np.nan).reshape(-1, days)
        means = np.ma.masked_invalid(spans).mean(axis=1).filled(np.nan)
        return {"name": label, "y": _listed(means), "x0": self.period.series.start.isoformat(), "dx": days * MS_A_DAY}

    def _dots(self, label: str, values: Floats, colour: str, days: int = 1, symbol: str = "circle") -> Figure:
        marker = {"color": self.colours.get(colour), "size": 6 if len(values) / days <= 120 else 4, "symbol": symbol}
        return self._trace(label, values, days) | {"type": "scatter", "mode": "markers", "marker": marker}

    def _line(self, label: str, values: Floats, colour: str, dash: str = "solid") -> Figure:
        line = {"color": self.colours.get(colour), "width": 2.5, "dash": dash}
        return self._trace(label, values, 1) | {"type": "scatter", "mode": "lines", "line": line}

    def _bars(self, label: str, values: Floats, colour: str, faint: bool = False) -> Figure:
        marker = {"color": self.colours.get(colour), "opacity": 0.4 if faint else 0.85, "line": {"width": 0}}
        return self._trace(label, values, self.bar_days) | {"type": "bar", "marker": marker}

    def _figure(self, traces: list[Figure], unit: str, decimals: int = 1) -> Figure | None:
        drawn = [trace for trace in traces if any(trace["y"])]
        if not drawn:
            return None
        series, grid = self.period.series, self.colours.get("grid")
        first, last = series.start.toordinal(), series.start.toordinal() + len(series) - 1
        ticks = date_axis(first, last).ticks
        dates = {
            "type": "date",
            "range": [_epoch_ms(first - 0.6 * self.bar_days), _epoch_ms(last + 0.6)],
            "tickvals": [_epoch_ms(ordinal) for ordinal, _label in ticks],
            "ticktext": [label for _ordinal, label in ticks],
            "tickangle": 0,
            "showgrid": False,
            "hoverformat": "%Y-%m-%d",
        }
        values = {"gridcolor": grid, "zerolinecolor": grid, "hoverformat": f",.{decimals}f", "tickformat": ",~f"}
        layout = {
            "xaxis": dates | {"fixedrange": True},
            "yaxis": values | {"fixedrange": True, "ticklabelstandoff": 6},
            "meta": {"unit": unit},
            "barmode": "stack",
            "hovermode": "x unified",
            "hoverlabel": {"bgcolor": self.colours.get("surface")},
            "showlegend": False,
            "margin": {"l": 52, "r": 12, "t": 8, "b": 24},
            "font": {"color": self.colours.get("text"), "family": "system-ui, sans-serif", "size": 12},
            "separators": get_format("DECIMAL_SEPARATOR") + get_format("THOUSAND_SEPARATOR"),
            "paper_bgcolor": "transparent",
            "plot_bgcolor": "transparent",
        }
        return {"data": drawn, "layout": layout}


def _epoch_ms(ordinal: float) -> float:
    return (ordinal - date(1970, 1, 1).toordinal()) * MS_A_DAY


def _listed(values: Floats) -> list[float | None]:
    return [None if np.isnan(value) else round(value, 2) for value in values.tolist()]
