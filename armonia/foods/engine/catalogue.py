"""The built-in foods: USDA's National Nutrient Database for Standard Reference, release 28 (public domain).

data/everyday.txt gives the commonest of them a plain name, other names and a usual portion, the commonest first.
data/dishes.txt mixes them into dishes that the database lacks.
"""

import csv
import gzip
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from armonia.foods.engine.food import EVERYDAY, SURVEYED, Facts, Food, Portion, mixed
from armonia.foods.engine.names import readable
from armonia.foods.engine.portions import usual_first, with_millilitres
from armonia.foods.engine.usda import NUMBERS

DATA = Path(__file__).parents[1] / "data"
TABLE = DATA / "sr28.csv.gz"


def _rows(file_name: str) -> list[dict[str, str]]:
    with (DATA / file_name).open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="|"))


def _parts(text: str, separator: str = ";") -> tuple[str, ...]:
    return tuple(filter(None, text.split(separator)))


def _portion(text: str) -> Portion:
    name, _, grams = text.rpartition("=")
    return Portion(name, float(grams))


def _food(row: dict[str, str]) -> Food:
    name = readable(row["description"])
    return Food(
        ref=f"sr28:{row['id']}",
        name=name,
        per_100g=Facts.of({key: float(row[key]) for key in NUMBERS if row[key]}),
        portions=with_millilitres(usual_first([_portion(text) for text in _parts(row["portions"], "|")]), name),
        description=row["description"],
        group=row["group"],
        keywords=row["also"],
        commonness=SURVEYED if row["surveyed"] else 0,
    )


def _everyday(food: Food, row: dict[str, str], place: float) -> Food:
    """A portion is either "name=grams" or how the name of one of USDA's begins."""
    first, rest = [], list(food.portions)
    for text in _parts(row["portions"]):
        named = next((portion for portion in rest if portion.name.lower().startswith(text)), None)
        first.append(Portion(text, named.grams) if named else _portion(text))
        rest = [portion for portion in rest if portion != named and portion.name != first[-1].name]
    portions = with_millilitres([*first, *rest], row["name"])
    commonness = EVERYDAY + 0.4 * (1 - place)
    return replace(food, name=row["name"], aliases=_parts(row["aliases"]), portions=portions, commonness=commonness)


@cache
def catalogue() -> Mapping[str, Food]:
    """Every food of SR28 by its reference, such as "sr28:09040". It needs no database."""
    with gzip.open(TABLE, "rt", encoding="utf-8", newline="") as lines:
        foods = {food.ref: food for food in map(_food, csv.DictReader(lines))}
    rows = _rows("everyday.txt")
    for number, row in enumerate(rows):
        ref = f"sr28:{row['id']}"
        foods[ref] = _everyday(foods[ref], row, number / len(rows))
    return foods


def _dish(row: dict[str, str]) -> Food:
    parts = [(catalogue()[f"sr28:{part.name}"], part.grams) for part in map(_portion, _parts(row["ingredients"]))]
    grams = sum(weight for _, weight in parts)
    return Food(
        ref=f"dish:{row['id']}",
        name=row["name"],
        per_100g=mixed([food.facts(weight) for food, weight in parts], grams),
        portions=with_millilitres([Portion(row["portion"], round(grams))], row["name"]),
        aliases=_parts(row["aliases"]),
        commonness=EVERYDAY,
    )


@cache
def built_in() -> Mapping[str, Food]:
    """The catalogue and the dishes."""
    return {**catalogue(), **{dish.ref: dish for dish in map(_dish, _rows("dishes.txt"))}}
