"""Who may see, make and change which menus."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from armonia.accounts import safety
from armonia.accounts.access import Access
from armonia.accounts.choices import Need
from diets.menus.models import Menu
from diets.models import Course, Plan, Standing

# A menu's targets tell of a weight and of health notes.
NEEDS = (Need.DIARY, Need.BODY, Need.NOTES)
# The dishes have whole nuts and popcorn, on which a younger child can choke.
YOUNGEST_AGE = 5


def visible_menus(access: Access) -> QuerySet[Menu]:
    menus = Menu.objects.filter(person=access.person)
    return menus.filter(Q(is_draft=False) | Q(author=access.user)).order_by("-created_at")


def may_change(access: Access, menu: Menu) -> bool:
    """A proposed menu stays as it was made, like its plan."""
    if access.is_owner:
        return not menu.is_prescribed
    return access.may_plan and menu.is_draft and menu.author_id == access.user.pk


def may_delete(access: Access, menu: Menu) -> bool:
    return access.is_owner or may_change(access, menu)


def making_objection(who: safety.Circumstances, *, from_nutritionist: bool) -> str | None:
    if who.age < YOUNGEST_AGE:
        return _("Armonia's dishes are not written for children under five. A health visitor or doctor can advise you.")
    if who.needs_clinical_care and not from_nutritionist:
        return _("With your health notes, a menu should come from a nutritionist who knows you.")
    return None


def _is_supervised(menu: Menu) -> bool:
    """While its plan is being written, waits for an answer, or is followed."""
    standings = set(Plan.objects.filter(person=menu.person_id, menu=menu).values_list("standing", flat=True))
    running = Course.objects.filter(person=menu.person_id, end_date__gt=menu.person.today(), is_supervised=True)
    return menu.is_prescribed and (menu.is_draft or Standing.PROPOSED in standings or running.exists())


def showing_objection(who: safety.Circumstances, menu: Menu) -> str | None:
    """Why a stored menu is no longer advice that Armonia would give, if it is not."""
    if not who.conditions.issubset(menu.known_conditions):
        return _("The health notes have changed since this menu was made, so it is set aside.")
    if reason := making_objection(who, from_nutritionist=menu.is_prescribed):
        return reason
    is_lean = who.age >= safety.ADULT_AGE and min(menu.energy_kcal) < who.intake_floor_kcal
    if is_lean and not _is_supervised(menu):
        return _("This menu is only for a supervised plan, and none is being followed.")
    return None
