"""Household measures: which is the usual one, and what a typed measure weighs."""

import re
from collections.abc import Sequence

from armonia.foods.engine.food import GRAMS_PER_OUNCE, Food, Portion
from armonia.foods.engine.words import words

GRAM, OUNCE = Portion("g", 1.0), Portion("oz", GRAMS_PER_OUNCE)
MILLILITRE = "ml"
# The measures are American.
ML_IN = {"fl oz": 29.5735, "cup": 236.588, "tbsp": 14.787, "tsp": 4.929, MILLILITRE: 1.0}
TYPICAL_ML = {"glass": 240.0, "mug": 300.0, "bowl": 300.0, "can": 355.0, "bottle": 500.0, "pint": 568.0, "splash": 30.0}
TYPICAL_GRAMS = {"handful": 30.0, "pinch": 0.4, "knob": 10.0, "shot": 42.0}
LARGEST_SINGLE_PACK_G = 150
SIZES = {"small": 0.75, "medium": 1.0, "large": 1.3}
SPELT_OUT = {"tablespoon": "tbsp", "teaspoon": "tsp", "rasher": "slice"}

_USUAL = [re.compile(start) for start in ("medium", "serving", "slice|piece|item|bar|fruit|can|bottle", "cup")]
_BULK = re.compile(r"(cup|handful|serving|bowl|tbsp|tsp|fl oz|ml)\b")
_LIQUID = re.compile(r"[^,]*\b(oil|soup|milk|juice|sauce|broth|stock|latte|cappuccino|coffee|tea|tonic|shake)\b", re.I)


def usual_first(portions: Sequence[Portion]) -> list[Portion]:
    def rank(portion: Portion) -> int:
        return next((place for place, start in enumerate(_USUAL) if start.match(portion.name)), len(_USUAL))

    return sorted(portions, key=rank)


def _measure(portion: Portion) -> str:
    first = re.split(r",| (?!oz)", portion.name.lower())[0]
    return SPELT_OUT.get(first, first)


def grams_per_ml(portions: Sequence[Portion]) -> float | None:
    return next((each.grams / ML_IN[_measure(each)] for each in portions if _measure(each) in ML_IN), None)


def with_millilitres(portions: Sequence[Portion], food_name: str) -> tuple[Portion, ...]:
    """A liquid can be logged in ml."""
    names = {portion.name for portion in portions}
    if MILLILITRE in names or not ("fl oz" in names or _LIQUID.match(food_name)):
        return tuple(portions)
    return (*portions, Portion(MILLILITRE, round(grams_per_ml(portions) or 1.0, 3)))


def units_of(food: Food) -> list[Portion]:
    return [*food.portions, GRAM, OUNCE]


def usual_amount(food: Food) -> tuple[float, Portion]:
    if not food.portions or (food.portions[0].name == "pack" and food.portions[0].grams > LARGEST_SINGLE_PACK_G):
        return 100.0, GRAM
    first = food.portions[0]
    return {MILLILITRE: 250.0, "fl oz": 8.0}.get(first.name, 1.0), first


def _one_of(food: Food, typed_words: Sequence[str]) -> Portion | None:
    """What is counted in "10 almonds" or "6 cherry tomatoes"."""
    countable = [portion for portion in food.portions if not _BULK.match(portion.name)]
    named = [portion for portion in countable if set(words(portion.name)) <= set(typed_words)]
    if food.portions and food.portions[0] in countable and food.portions[0].name != "half":
        # "Cherry" narrows "tomato" to a smaller one, but the food's own name does not.
        narrower = [portion for portion in named if not set(words(portion.name)) & set(words(food.name))]
        return (narrower or countable)[0]
    single = [portion for portion in countable if re.match("medium|fruit|piece|kernel|nut|berry", portion.name)]
    return next(iter(named or single), None)


def _by_name(food: Food, unit: str) -> Portion | None:
    holding = [portion for portion in food.portions if unit in words(portion.name)]
    starting = [portion for portion in food.portions if _measure(portion) == unit]
    return next(iter(starting or sorted(holding, key=lambda portion: len(portion.name))), None)


def amount_of(food: Food, count: float, unit: str, typed_words: Sequence[str] = ()) -> tuple[float, Portion]:
    """A typed amount in one of `units_of(food)`. Where the food has no such measure, a typical one stands in."""
    usual_count, usual = usual_amount(food)
    if unit in ("g", "oz"):
        return count, GRAM if unit == "g" else OUNCE
    if portion := _by_name(food, unit) if unit else _one_of(food, typed_words):
        return count, portion
    if ml := (ML_IN | TYPICAL_ML).get(unit):
        return round(count * ml * (grams_per_ml(food.portions) or 1.0), 1), GRAM
    if unit in TYPICAL_GRAMS:
        return count * TYPICAL_GRAMS[unit], GRAM
    return count * usual_count * SIZES.get(unit, 1.0), usual
