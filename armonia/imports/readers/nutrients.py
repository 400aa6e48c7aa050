"""The nutrients beyond energy and macros, under the names that exports give them."""

from armonia.foods.engine.nutrients import NUTRIENTS
from armonia.imports.readers.table import Row, Table
from armonia.tabular.numbers import ANY

GRAMS_IN = {"g": 1.0, "mg": 1e-3, "ug": 1e-6, "μg": 1e-6, "mcg": 1e-6, "l": 1000.0, "ml": 1.0}
# International units convert only for vitamin D. For A and E the factor depends on the form eaten.
VITAMIN_D_UG_PER_IU = 0.025
KEYS = {key.replace("_", " "): key for key in NUTRIENTS} | {
    "fiber": "fibre",
    "sugar": "sugars",
    "saturated": "saturated_fat",
    "fat saturated": "saturated_fat",
    "b1 thiamine": "thiamin",
    "b2 riboflavin": "riboflavin",
    "b3 niacin": "niacin",
    "b5 pantothenic acid": "pantothenic_acid",
    "b6 pyridoxine": "vitamin_b6",
    "b12 cobalamin": "vitamin_b12",
}


def factor(key: str, unit: str) -> float | None:
    """From `unit` to the nutrient's stored one."""
    if (key, unit) == ("vitamin_d", "iu"):
        return VITAMIN_D_UG_PER_IU
    return GRAMS_IN[unit] / GRAMS_IN[NUTRIENTS[key].split()[0].lower()] if unit in GRAMS_IN else None


class NutrientColumns:
    def __init__(self, table: Table, unstated_units: dict[str, str] | None = None) -> None:
        self.columns = {
            KEYS[name]: (index, scale)
            for index, (name, unit) in enumerate(zip(table.names, table.units, strict=True))
            if name in KEYS and (scale := factor(KEYS[name], unit or (unstated_units or {}).get(name, "")))
        }

    def of(self, row: Row) -> dict[str, float]:
        amounts = ((key, row.number(index, ANY), scale) for key, (index, scale) in self.columns.items())
        return {key: round(amount * scale, 6) for key, amount, scale in amounts if amount is not None}
