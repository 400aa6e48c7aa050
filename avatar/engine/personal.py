"""The `avatar` model of one person, as of one morning."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from armonia.diary.engine.series import Series
from avatar.engine import core, hall
from avatar.engine.body import Body
from avatar.engine.drivers import Drivers, Lived, drivers
from avatar.engine.forecast import Forecast, Regimen
from avatar.engine.physiology import kg_per_kcal
from avatar.engine.prior import Prior

MEMORY_DAYS = 365


@dataclass(frozen=True)
class Personal:
    series: Series
    drivers: Drivers
    bank: core.Bank
    belief: core.Belief

    @property
    def today(self) -> int:
        return len(self.series) - 1

    def simulate(self, regimen: Regimen, adherence_sd_kcal: float = 0.0) -> Forecast:
        lived = Lived.recorded(self.series).then(self.today, Lived.planned(regimen))
        lived = lived.then(
            self.today + len(regimen), Lived.planned(Regimen.of(1, lived.intake_kcal[-1] if len(regimen) else np.nan))
        )
        outlook = core.look_ahead(
            self.belief, self.bank, drivers(lived, self.series.start, self.drivers.base), len(lived.steps)
        )
        ahead = slice(self.today - self.belief.day, None)
        straying = adherence_sd_kcal * kg_per_kcal(self.drivers.base, np.arange(len(regimen) + 1.0))
        tissue_kg = outlook.tissue_kg[ahead]
        start = self.series.start + dt.timedelta(days=self.today)
        return Forecast.around(
            start,
            outlook.weight_kg[ahead],
            np.sqrt(outlook.variance[ahead] + straying**2),
            tissue_kg - tissue_kg[0] + outlook.weight_kg[ahead][0],
        )

    @cached_property
    def _as_usual(self) -> Forecast:
        return self.simulate(Regimen.of(1, self.drivers.usual_kcal[-1]))

    @property
    def trend_kg(self) -> float:
        return float(self._as_usual.tissue_kg[0])

    @property
    def expenditure_kcal(self) -> float:
        return float(self.drivers.usual_kcal[-1] - self.drivers.base.kcal_per_kg * np.diff(self._as_usual.tissue_kg)[0])

    @property
    def expenditure_sd_kcal(self) -> float:
        loading = np.zeros(core.SIZE)
        loading[[core.SLOW, core.FAST, core.INDEX["expenditure"]]] = 1, 1, 1000
        loading[core.INDEX["energy"]] = -0.76 * (self.drivers.usual_kcal[-1] - self.drivers.base.intake_kcal)
        return float(self.belief.shares @ (self.belief.covariance @ loading @ loading)) ** 0.5


def fit(body: Body, series: Series, prior: Prior) -> Personal:
    weighed = np.flatnonzero(np.isfinite(series.weight_kg))
    series = series[int(weighed[weighed > weighed[-1] - MEMORY_DAYS][0]) :]
    weight_kg = float(series.weight_kg[0])
    base = hall.Baseline.of(body, weight_kg, body.formula_kcal(weight_kg))
    driven, bank = drivers(Lived.recorded(series), series.start, base), core.bank_of(prior, weight_kg)
    *_, belief = core.beliefs(prior, bank, driven, series.weight_kg)
    return Personal(series, driven, bank, belief.bounded())
