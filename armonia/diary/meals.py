from datetime import time

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armonia.accounts.models import Person


class Meal(TextChoices):
    BREAKFAST = "breakfast", _("Breakfast")
    LUNCH = "lunch", _("Lunch")
    DINNER = "dinner", _("Dinner")
    SNACKS = "snacks", _("Snacks")


# The hour at which each stops being the likely meal.
LIKELY_UNTIL = {4: Meal.SNACKS, 11: Meal.BREAKFAST, 15: Meal.LUNCH, 17: Meal.SNACKS, 22: Meal.DINNER, 24: Meal.SNACKS}


def local_time(person: Person) -> time:
    return timezone.localtime(timezone=person.zone).time().replace(microsecond=0)


def likely_meal(at: time) -> Meal:
    return next(meal for hour, meal in LIKELY_UNTIL.items() if at.hour < hour)


def meal_of(stored: str) -> str:
    """One of our four meals, or nothing: an imported entry's meal is whatever its source called it."""
    name = stored.strip().lower()
    return Meal.SNACKS.value if name == "snack" else name if name in Meal.values else ""
