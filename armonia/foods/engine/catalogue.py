"""The built-in foods: USDA's National Nutrient Database for Standard Reference, release 28 (public domain)."""

import csv
import gzip
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from armonia.foods.engine.food import Facts, Food, Portion
from armonia.foods.engine.usda import NUMBERS

DATA = Path(__file__).parents[1] / "data"
TABLE = DATA / "sr28.csv.gz"


def _portions(text: str) -> list[Portion]:
    pairs = (portion.rpartition("=") for portion in text.split("|") if portion)
    return [Portion(name, float(grams)) for name, _, grams in pairs]


def _food(row: dict[str, str]) -> Food:
    return Food(
        ref=f"sr28:{row['id']}",
        name=row["description"],
        per_100g=Facts.of({key: float(row[key]) for key in NUMBERS if row[key]}),
        portions=tuple(_portions(row["portions"])),
        description=row["description"],
        group=row["group"],
        commonness=int(bool(row["surveyed"])),
    )


@cache
def catalogue() -> Mapping[str, Food]:
    """Every built-in food by its reference, such as "sr28:09040". It needs no database."""
    with gzip.open(TABLE, "rt", encoding="utf-8", newline="") as lines:
        return {food.ref: food for food in map(_food, csv.DictReader(lines))}
