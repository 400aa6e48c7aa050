"""A menu as part of a nutritionist's proposal."""

from statistics import fmean

from django.utils.translation import gettext as _

from armonia.diary.engine.series import WEEK
from armonia.errors import Refusal
from diets.menus.engine.bounds import bounds_of, supplies
from diets.menus.kitchen import Kitchen, edible, kitchen_of
from diets.menus.models import Menu
from diets.menus.rules import showing_objection
from diets.models import Plan
from diets.nutrition import targets_for
from diets.subject import Subject
from nutrients.engine.targets import ENERGY_TOLERANCE
from nutrients.wording import NAMES


def _passed_ceilings(plan: Plan, kitchen: Kitchen, menu: Menu) -> list[str]:
    """Of those that a nutritionist has set by today, which may be later than the menu."""
    bounds = bounds_of([targets_for(plan.person, plan.person.today()).by_key])
    ceilings = {key: bound for key, bound in bounds.items() if bound.is_set and not bound.least}
    return [
        str(NAMES[each.key]) for each in supplies(edible(kitchen.plates(menu)), menu.days, ceilings) if each.is_over
    ]


def check(subject: Subject, plan: Plan) -> None:
    """The menu must still suit the client, and hold the energy of the plan's first days."""
    if plan.menu is None:
        return
    menu, kitchen = plan.menu, kitchen_of(plan.person)
    if reason := showing_objection(kitchen.who, menu):
        raise Refusal(reason)
    if not kitchen.is_intact(menu):
        raise Refusal(_("The menu has a dish that no longer suits the client. Solve it again first."))
    if passed := _passed_ceilings(plan, kitchen, menu):
        raise Refusal(
            _("The menu is over the ceiling set for: %s. Swap dishes, or solve a new one.") % ", ".join(passed)
        )
    planned_kcal = subject.regimen(plan.phases).intake_kcal[:WEEK]
    wanted_kcal = fmean(menu.energy_kcal) - menu.unlogged_kcal
    options = planned_kcal if menu.days == 1 else [planned_kcal.mean()]
    if all(abs(wanted_kcal / kcal - 1) > ENERGY_TOLERANCE for kcal in options):
        raise Refusal(_("The menu was solved for another amount of energy. Solve one for this plan, or take it off."))


def release(plan: Plan) -> None:
    """From now on the client sees it."""
    if plan.menu_id:
        Menu.objects.filter(pk=plan.menu_id).update(is_draft=False)
