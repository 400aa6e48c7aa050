"""The avatar that answers for a person now. It runs in NumPy, and takes in the newest weigh-in at once."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.utils.translation import gettext as _

from armonia.accounts.models import Person
from armonia.accounts.safety import circumstances
from armonia.diary import table
from avatar.engine import personal, physiology
from avatar.engine.body import Body
from avatar.engine.checks import Plasticity, check
from avatar.engine.forecast import Forecast, Model, Regimen
from avatar.engine.prior import starting_prior

LEARNED_BELOW_SD_KCAL = 200.0


@dataclass(frozen=True)
class Avatar:
    """Energy is in logged kcal a day. Ask `safety.forecast_objection` before showing a forecast."""

    model: str
    label: str
    why: str
    start: date
    last_weighed: date
    formula_kcal: float
    # The longest span on which its forecasts have been checked against this person's scale.
    validated_days: int
    fitted: Model

    @property
    def trend_kg(self) -> float:
        return self.fitted.trend_kg

    @property
    def is_learned(self) -> bool:
        return self.fitted.expenditure_sd_kcal < LEARNED_BELOW_SD_KCAL

    @property
    def expenditure_kcal(self) -> float:
        return self.fitted.expenditure_kcal

    @property
    def expenditure_sd_kcal(self) -> float:
        return self.fitted.expenditure_sd_kcal

    @cached_property
    def plasticity(self) -> Plasticity:
        return check(self.fitted).plasticity

    def simulate(self, regimen: Regimen, adherence_sd_kcal: float = 0.0) -> Forecast:
        return self.fitted.simulate(regimen, adherence_sd_kcal)


def avatar_of(person: Person, as_of: date | None = None, model: str | None = None) -> Avatar | None:
    """From the records up to the morning of `as_of`, or None without a weigh-in."""
    start = as_of or person.today()
    if (latest := table.latest_weight(person, start)) is None:
        return None
    who = circumstances(person, start)
    body = Body(who.sex, who.age, who.height_cm, who.activity_level, who.maternity)
    series = table.series(person, latest[0] - timedelta(days=personal.MEMORY_DAYS), start + timedelta(days=1))
    fitted: Model
    if model == "physiology":
        fitted, label, why = (
            physiology.fit(body, series),
            _("Population model"),
            _("It is how bodies respond on average."),
        )
    else:
        fitted, label = personal.fit(body, series, starting_prior()), _("Your avatar")
        why = _("It learns from your own diary and scale.")
    return Avatar(model or "avatar", label, why, start, latest[0], body.formula_kcal(fitted.trend_kg), 0, fitted)
