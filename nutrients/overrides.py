"""A nutritionist's own targets for a client. They are dated, so the past never changes."""

from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from armonia.accounts import safety
from armonia.accounts.access import Access
from armonia.accounts.choices import Need
from armonia.accounts.models import Person
from armonia.accounts.units import number
from armonia.database import transactional
from armonia.diary import hand_goals
from armonia.diary.models import Goal
from armonia.errors import Refusal
from nutrients.engine.macros import KCAL_PER_G_OF
from nutrients.engine.needs import MACROS, limited_as
from nutrients.models import Override
from nutrients.targets import Targets, targets_on

# Beyond this many times the usual target, the unit was surely mistaken.
MOST_TIMES_USUAL = 20


class Unusual(Refusal):
    """It can be set once it is confirmed."""


def may_override(access: Access) -> bool:
    return not access.is_owner and access.allowed.issuperset((Need.PROPOSE, Need.NOTES, Need.DIARY))


def current_overrides(person: Person) -> QuerySet[Override]:
    """Those that hold today or will later."""
    unended = Q(end_date=None) | Q(end_date__gt=person.today())
    return Override.objects.filter(unended, person=person).order_by("nutrient", "start_date")


def _objection(person: Person, override: Override, before: Targets) -> str | None:
    key, amount, day = override.nutrient, override.amount, override.start_date
    usual = before.with_withheld
    if day < person.today():
        return _("A target can start today or later; past days keep the targets that they had.")
    if key not in usual or not amount > 0:
        return _("Choose a nutrient that has a target, and an amount above zero.")
    if key not in before.overrides and amount > MOST_TIMES_USUAL * usual[key].amount:
        return _("That is far above the usual target. Check that it is in %(unit)s.") % {"unit": usual[key].unit}
    if key == "energy":
        return hand_goals.objection(person, Goal(energy_kcal=amount, by_nutritionist=True), day)
    if key in MACROS:
        grams = {name: each.amount for name, each in before.overrides.items() if name in MACROS} | {key: amount}
        if sum(KCAL_PER_G_OF[name] * each for name, each in grams.items()) > usual["energy"].shape.high:
            return _("Those macronutrients hold more energy than the day's target.")
    if key == "carbohydrate" and amount < usual[key].shape.low:
        return safety.cut_objection(safety.circumstances(person, day))
    return None


def _doubt(override: Override, before: Targets) -> str | None:
    """A clinic may mean an amount that is unsafe for most people, but a slip of the hand looks the same."""
    key, usual = override.nutrient, before.with_withheld[override.nutrient]
    if (limit := before.food_limits.get(limited_as(key))) and override.amount > limit:
        words = _("That is above the upper limit of %(amount)s %(unit)s. Confirm that you mean it.")
        return words % {"amount": number(limit, 1), "unit": usual.unit}
    least = usual.shape.low if key == "protein" else usual.shape.low / 2
    if key != "energy" and override.amount < least:
        words = _("That is under the %(amount)s %(unit)s that this client needs. Confirm that you mean it.")
        return words % {"amount": number(usual.shape.low, 1), "unit": usual.unit}
    return None


@transactional
def set_override(
    access: Access,
    nutrient: str,
    amount: float,
    start_date: date,
    note: str,
    *,
    is_ceiling: bool = False,
    is_meant: bool = False,
) -> Override:
    """In the nutrient's unit, and energy in kcal. It ends any earlier one for that nutrient."""
    if not may_override(access):
        raise Refusal(_("To set a target, a nutritionist needs the client's diary and notes, and leave to propose."))
    person = access.person
    fields = {"nutrient": nutrient, "amount": amount, "is_ceiling": is_ceiling, "note": note}
    override = Override(person=person, author=access.user, start_date=start_date, **fields)
    before = targets_on(person, start_date, allowed=access.allowed)
    if reason := _objection(person, override, before):
        raise Refusal(reason)
    if not is_meant and (reason := _doubt(override, before)):
        raise Unusual(reason)
    for earlier in current_overrides(person).filter(nutrient=nutrient):
        end_override(earlier, start_date)
    override.save()
    return override


def end_override(override: Override, day: date) -> None:
    if override.start_date >= day:
        override.delete()
    else:
        override.end_date = min(override.end_date or day, day)
        override.save()
