"""The person whom a plan is for: their avatar, and what the safety rules need to know of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import numpy as np
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from armonia.accounts import safety
from armonia.accounts.access import Access
from armonia.accounts.choices import Condition
from armonia.accounts.engine.units import KCAL_PER_G
from armonia.diary import table
from armonia.diary.engine.series import WEEK, average
from armonia.errors import Refusal
from avatar.current import Avatar, avatar_of
from avatar.engine.forecast import Forecast, Regimen
from diets.engine.check_in import straying_kcal
from diets.engine.phases import Phase, regimen_of
from diets.engine.solving import intake_to_hold
from diets.models import Course

RECENT_DAYS = 182
# A deficit smaller than this is within what a diary can measure.
SMALLEST_DEFICIT_KCAL = 50.0


class NoWeighIn(Refusal):
    pass


@dataclass(frozen=True)
class Subject:
    access: Access
    who: safety.Circumstances
    avatar: Avatar
    start: date
    recent_carb_g: float | None
    straying_kcal: float
    recent_supervised_days: int
    # Later than `start` where the last weigh-in, at which that stays, was long before.
    asked_start: date

    @property
    def is_stale(self) -> bool:
        return self.start < self.asked_start

    @cached_property
    def weight_question(self) -> str:
        """What must be settled before anything is eaten on the strength of this weight."""
        if questioned := table.questioned_weight(self.access.person, self.asked_start):
            words = _("The weigh-in of %(date)s is far from the others. Confirm it or correct it first.")
            return words % {"date": date_format(questioned[0], "j M Y")}
        words = _("The last weigh-in was on %(date)s, so forecasts start there. To plan from today, add a new one.")
        return words % {"date": date_format(self.start, "j M Y")} if self.is_stale else ""

    def require_sure_weight(self) -> None:
        if self.weight_question:
            raise NoWeighIn(self.weight_question)

    @cached_property
    def holding_kcal(self) -> float:
        """The intake at which weight now holds. Milk takes energy that the weeks before the birth cannot show."""
        if Condition.BREASTFEEDING in self.who.conditions:
            return max(self.holding_after([]), round(self.who.energy_need_kcal(self.avatar.trend_kg), -1))
        return self.holding_after([])

    @property
    def is_adapted(self) -> bool:
        """Whether a recent deficit or surplus has moved expenditure away from the holding intake."""
        gap_kcal = abs(self.holding_kcal - self.avatar.expenditure_kcal)
        return gap_kcal > SMALLEST_DEFICIT_KCAL and Condition.BREASTFEEDING not in self.who.conditions

    @property
    def usual_carb_g(self) -> float:
        return self.recent_carb_g or Phase.carb_share * self.holding_kcal / KCAL_PER_G["carb"]

    def holding_after(self, phases: Sequence[Phase]) -> float:
        return round(intake_to_hold(self.avatar.simulate, self.start, phases, self.avatar.expenditure_kcal), -1)

    def is_deficit(self, regimen: Regimen) -> bool:
        balance = regimen.intake_kcal - regimen.extra_activity_kcal - self.holding_kcal
        return bool(np.convolve(balance, np.ones(WEEK) / WEEK, "valid").min() < -SMALLEST_DEFICIT_KCAL)

    def regimen(self, phases: Sequence[Phase]) -> Regimen:
        """With enough protein, except in kidney or liver disease, where a nutritionist says how much."""
        plain = regimen_of(phases, self.start)
        if self.who.conditions & {Condition.KIDNEY_DISEASE, Condition.LIVER_FAILURE}:
            return plain
        least_g = self.who.least_protein_g(self.avatar.trend_kg, losing=self.is_deficit(plain))
        return regimen_of(phases, self.start, least_g)

    def forecast(self, regimen: Regimen) -> Forecast:
        """Its interval holds the doubt about how closely the plan will be kept."""
        return self.avatar.simulate(regimen, adherence_sd_kcal=self.straying_kcal)

    def discreetly(self, reason: str) -> str:
        """A reason that rests on health notes, for a reader who may not see those."""
        return reason if self.access.may["notes"] else _("Armonia's safety rules do not allow this for this person.")


def subject_of(access: Access, start: date | None = None) -> Subject:
    """From today, or from a past morning with only what was known then. It refuses whoever may have no forecast."""
    person, today = access.person, access.person.today()
    start = min(start or today, today)
    who = safety.circumstances(person, today)
    if reason := safety.forecast_objection(who) or safety.forecast_objection(safety.circumstances(person, start)):
        raise Refusal(reason if access.may["notes"] else _("Armonia does not forecast this person's weight."))
    avatar = avatar_of(person, as_of=start if start < today else None)
    if avatar is None:
        raise NoWeighIn(_("A forecast starts from a weigh-in, and there is none by that day."))
    asked_start, start = start, avatar.start
    since = start - timedelta(days=RECENT_DAYS)
    recent = table.series(person, since, start)
    goal_kcal, supervised_days = np.full(RECENT_DAYS, np.nan), 0
    for course in Course.objects.filter(person=person, end_date__gt=since, start_date__lt=start):
        slots = (course.start_date - since).days + np.arange(course.days)
        lived = (slots >= 0) & (slots < RECENT_DAYS)
        goal_kcal[slots[lived]] = course.regimen.intake_kcal[: course.days][lived]
        supervised_days += int(lived.sum()) * course.is_supervised
    straying = straying_kcal(recent.intake_kcal, goal_kcal)
    carb = average(recent.carb_g[-4 * WEEK :])
    return Subject(access, who, avatar, start, carb.value if carb else None, straying, supervised_days, asked_start)
