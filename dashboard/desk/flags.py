"""Why a client may need attention, the most pressing first."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from armonia.accounts.access import Access
from armonia.accounts.choices import Need


class Flag(TextChoices):
    UNDER_FLOOR = "under_floor", _("Eating under the floor")
    TOO_FAST = "too_fast", _("Losing too fast")
    UNINTENDED = "unintended", _("Lost 5 % with no plan")
    OFF_PLAN = "off_plan", _("Off the plan's interval")
    STOPPED = "stopped", _("Stopped logging")
    SUSPECT = "suspect", _("Diary may be incomplete")
    NUTRIENT_GAP = "nutrient_gap", _("Persistent nutrient gap")


# The others are drawn from both.
NEEDS: dict[str, set[str]] = {
    Flag.UNDER_FLOOR: {Need.DIARY},
    Flag.TOO_FAST: {Need.BODY},
    Flag.UNINTENDED: {Need.BODY},
    Flag.STOPPED: {Need.DIARY},
    Flag.NUTRIENT_GAP: {Need.DIARY},
}


def shown_to(access: Access, flags: list[str]) -> list[Flag]:
    return [flag for flag in Flag if flag in flags and access.allowed >= NEEDS.get(flag, {Need.DIARY, Need.BODY})]
