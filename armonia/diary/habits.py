"""What a person tends to eat, which search ranks first and the diary offers unasked."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from armonia.accounts.models import Person
from armonia.diary.engine.records import BY_HAND
from armonia.diary.meals import Meal, meal_of
from armonia.diary.models import Entry

REMEMBERED, MEALS_REMEMBERED = timedelta(days=90), timedelta(days=14)
MOST_ENTRIES = 1000
HALF_LIFE_DAYS = 21
AT_ANOTHER_MEAL = 0.25
# A food logged once fades below this in a month, or in ten weeks at the same meal.
FAINTEST = 0.1
FAVOURITE = 1.0


@dataclass(frozen=True)
class Habits:
    # From 0 to 1, the strongest first.
    weights: dict[str, float]
    # The grams, portion and portion's grams that each food was last logged in.
    amounts: dict[str, tuple[float, str, float | None]]


def habits(person: Person, meal: str, favourites: list[str]) -> Habits:
    today = person.today()
    recent = Entry.objects.filter(person=person, date__range=(today - REMEMBERED, today), food_ref__gt="")
    columns = ("food_ref", "date", "meal", "grams", "portion", "portion_grams")
    sums: dict[str, float] = defaultdict(float, dict.fromkeys(favourites, FAVOURITE))
    amounts: dict[str, tuple[float, str, float | None]] = {}
    for ref, day, eaten_at, grams, portion, each in recent.order_by("-date", "-pk").values_list(*columns)[
        :MOST_ENTRIES
    ]:
        sums[ref] += 0.5 ** ((today - day).days / HALF_LIFE_DAYS) * (1 if eaten_at == meal else AT_ANOTHER_MEAL)
        amounts.setdefault(ref, (grams or 0.0, portion, each))
    strongest = sorted((item for item in sums.items() if item[1] >= FAINTEST), key=lambda item: -item[1])
    return Habits({ref: weight / (1 + weight) for ref, weight in strongest}, amounts)


@dataclass(frozen=True)
class EarlierMeal:
    date: date
    meal: str
    names: tuple[str, ...]
    energy_kcal: float


def earlier_meals(person: Person, day: date) -> list[EarlierMeal]:
    """The different meals logged by hand in the fortnight before a day, the latest first."""
    recent = Entry.objects.filter(person=person, date__gte=day - MEALS_REMEMBERED, date__lt=day, source=BY_HAND)
    grouped = defaultdict(list)
    for eaten_on, meal, name, kcal in recent.order_by("-date", "pk").values_list("date", "meal", "name", "energy_kcal"):
        grouped[eaten_on, meal_of(meal)].append((name, kcal or 0.0))
    distinct: dict[tuple[str, frozenset[str]], EarlierMeal] = {}
    for (eaten_on, meal), rows in grouped.items():
        names = tuple(dict.fromkeys(name.partition(",")[0] for name, _ in rows if name))
        if names and meal in Meal.values:
            earlier = EarlierMeal(eaten_on, meal, names, sum(kcal for _, kcal in rows))
            distinct.setdefault((meal, frozenset(names)), earlier)
    return list(distinct.values())
