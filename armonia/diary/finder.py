"""What the diary's one box makes of what was typed: usual foods, a search, a line of foods, energy or a barcode."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from armonia.accounts.models import Person
from armonia.accounts.units import Units
from armonia.diary.entries import MOST_ENTRY_KCAL, Serving
from armonia.diary.habits import Habits, habits
from armonia.diary.models import SavedMeal
from armonia.foods import library
from armonia.foods.engine.barcodes import canonical
from armonia.foods.engine.food import Food
from armonia.foods.engine.phrases import KCAL, Phrase, amount
from armonia.foods.engine.portions import GRAM, units_of, usual_amount
from armonia.foods.engine.words import spellings

SHORTEST_BARCODE = 8
CHOICES_A_PHRASE = 6


@dataclass(frozen=True)
class Offer:
    """A food, with the amount that one tap logs."""

    serving: Serving
    is_favourite: bool


@dataclass(frozen=True)
class LineItem:
    text: str
    servings: list[Serving]
    is_exact: bool


@dataclass(frozen=True)
class Finder:
    person: Person
    meal: str

    @cached_property
    def _favourites(self) -> list[str]:
        return library.favourites(self.person)

    @cached_property
    def _habits(self) -> Habits:
        return habits(self.person, self.meal, self._favourites)

    def _serving(self, food: Food, typed: Phrase | None = None) -> Serving:
        """The amount typed, else the one last logged, else the usual one."""
        if typed and (measured := amount(food, typed)):
            return Serving(food, *measured)
        if last := self._habits.amounts.get(food.ref):
            grams, name, each = last
            unit = next((unit for unit in units_of(food) if unit.name == name), None)
            return Serving(food, grams / each, unit) if unit and each else Serving(food, grams, GRAM)
        return Serving(food, *usual_amount(food))

    def offers(self, foods: list[Food], typed: Phrase | None = None) -> list[Offer]:
        return [Offer(self._serving(food, typed), food.ref in self._favourites) for food in foods]

    def usual(self, limit: int) -> list[Offer]:
        """Every favourite, and the foods most often logged at this meal."""
        refs = [ref for place, ref in enumerate(self._habits.weights) if place < limit or ref in self._favourites]
        foods = library.foods_by_ref(self.person, refs)
        return self.offers([foods[ref] for ref in refs if ref in foods])

    def saved_meals(self, query: str = "") -> list[SavedMeal]:
        def fits(meal: SavedMeal) -> bool:
            return all(any(word.startswith(typed) for word in spellings(meal.name)) for typed in spellings(query))

        return [meal for meal in SavedMeal.objects.filter(person=self.person).order_by("name") if fits(meal)]

    def _barcode(self, digits: str) -> dict[str, Any]:
        barcode = canonical(digits)
        food = library.food_by_barcode(self.person, barcode) if barcode else None
        return {"offers": self.offers([food]), "barcode": barcode} if food else {"barcode": barcode, "is_code": True}

    def _line(self, foods: library.Library, typed: list[Phrase]) -> list[LineItem]:
        items = []
        for each in typed:
            # An energy is no amount of a food, so it cannot be one item of a line.
            match = foods.match(each, CHOICES_A_PHRASE) if each.unit != KCAL else library.Match(each, [], False)
            items.append(LineItem(each.text, [self._serving(food, each) for food in match.foods], match.is_exact))
        return items

    def results(self, query: str) -> dict[str, Any]:
        digits = query.replace(" ", "")
        if digits.isdecimal() and len(digits) >= SHORTEST_BARCODE:
            return self._barcode(digits)
        foods = library.Library(self.person, self._habits.weights)
        typed = foods.phrases(query) or [Phrase("")]
        if len(typed) > 1:
            return {"line": self._line(foods, typed), "saved_meals": self.saved_meals(query)}
        only = typed[0]
        if only.count and (only.unit == KCAL or not (only.unit or only.text)):
            per_kcal = Units(energy_unit=self.person.energy_unit).per_kcal
            kcal = only.count if only.unit else only.count / per_kcal
            quick = {"kcal": kcal, "typed": kcal * per_kcal, "name": only.text.capitalize()}
            return {"quick": quick} if kcal <= MOST_ENTRY_KCAL else {}
        match = foods.match(only)
        found = {"offers": self.offers(match.foods, only), "words": only.text, "is_inexact": not match.is_exact}
        return found | {"saved_meals": self.saved_meals(query)}
