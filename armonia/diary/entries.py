"""Logging food. Each write takes a `key`, and is made at most once for it."""

from copy import copy
from datetime import date
from typing import Any

from bson import ObjectId
from django.utils.translation import gettext as _

from armonia.accounts.models import Person
from armonia.diary.changes import apply, once, own
from armonia.diary.engine.records import BY_HAND
from armonia.diary.meals import Meal, meal_of
from armonia.diary.models import Change, Day, Entry
from armonia.errors import Refusal
from armonia.foods.engine.food import MAIN, Facts

MOST_ENTRY_KCAL = 20_000


def facts_of(entry: Entry) -> Facts:
    return Facts(entry.energy_kcal, entry.carb_g, entry.protein_g, entry.fat_g, entry.nutrients)


def _columns(facts: Facts) -> dict[str, Any]:
    return {name: getattr(facts, name) for name in MAIN} | {"nutrients": dict(facts.nutrients)}


def _known_meal(meal: str) -> str:
    if meal not in Meal.values:
        raise Refusal(_("Choose breakfast, lunch, dinner or snacks."))
    return str(meal)


def _possible(facts: Facts) -> Facts:
    if not all(0 <= amount <= MOST_ENTRY_KCAL for name, amount in facts.amounts.items() if name in MAIN):
        raise Refusal(_("Those figures cannot be right for one entry."))
    return facts


def _changed(entry: Entry, **fields: Any) -> Entry:
    fresh = copy(entry)
    for name, value in fields.items():
        setattr(fresh, name, value)
    return fresh


@once
def log_quick_meal(person: Person, day: date, meal: str, facts: Facts, name: str = "", *, key: str = "") -> Change:
    entry = Entry(person=person, date=day, meal=_known_meal(meal), name=name[:300], **_columns(_possible(facts)))
    return apply(person, key, [entry])


@once
def edit_entry(
    person: Person,
    entry_id: ObjectId | str,
    *,
    day: date | None = None,
    meal: str | None = None,
    name: str | None = None,
    facts: Facts | None = None,
    key: str = "",
) -> Change:
    """Change what is given and leave the rest."""
    entry = own(person, Entry, entry_id)
    fields: dict[str, Any] = {"date": day or entry.date, "name": entry.name if name is None else name[:300]}
    if meal:
        fields["meal"] = _known_meal(meal)
    if facts:
        fields |= _columns(_possible(facts))
    return apply(person, key, [_changed(entry, **fields)], [entry])


def counted_entries(person: Person, day: date, meal: str = "") -> list[Entry]:
    """A day's entries, or one meal's, from the one source that the day's total counts."""
    source = Day.objects.filter(person=person, date=day).values_list("intake_source", flat=True).first() or BY_HAND
    entries = Entry.objects.filter(person=person, date=day, source=source).order_by("pk")
    return [entry for entry in entries if not meal or meal_of(entry.meal) == meal]


@once
def copy_entries(
    person: Person, from_day: date, to_day: date, *, from_meal: str = "", to_meal: str = "", key: str = ""
) -> Change:
    """Copy one meal, or with none named the whole day."""
    entries = counted_entries(person, from_day, from_meal)
    if not entries:
        raise Refusal(_("There is nothing to copy."))
    fields = {"pk": None, "date": to_day, "source": BY_HAND, "batch": None, "time": None}
    if to_meal:
        fields["meal"] = _known_meal(to_meal)
    return apply(person, key, [_changed(entry, **fields) for entry in entries])
