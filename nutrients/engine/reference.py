"""The National Academies' Dietary Reference Intakes, and their acceptable shares of energy."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
GENERAL, PREGNANCY, LACTATION = "general", "pregnancy", "lactation"
YOUNGEST_AGE = 1
# The tables' rows for pregnancy and breastfeeding cover these ages.
MATERNAL_AGES = (14, 50)


@dataclass(frozen=True)
class Stage:
    sex: str
    age: float
    life_stage: str = GENERAL


@dataclass(frozen=True)
class Reference:
    ear: float | None
    rda: float | None
    ai: float | None
    ul: float | None
    cdrr: float | None
    # Empty where the upper limit covers everything that is eaten.
    ul_scope: str

    @property
    def recommended(self) -> float:
        return self.rda or self.ai or 0.0

    @property
    def food_limit(self) -> float | None:
        return None if self.ul_scope else self.ul


@cache
def _rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((DATA / name).read_text(encoding="utf-8").splitlines()))


def _covers(row: dict[str, str], age: float) -> bool:
    return float(row["age_from"]) <= age < float(row["age_to"] or "inf")


@cache
def _references(sex: str, years: int, life_stage: str) -> dict[str, Reference]:
    def figure(row: dict[str, str], column: str) -> float | None:
        return float(row[column]) if row[column] else None

    stages = ("child", GENERAL) if life_stage == GENERAL else (life_stage,)
    return {
        row["nutrient"]: Reference(
            **{column: figure(row, column) for column in ("ear", "rda", "ai", "ul", "cdrr")}, ul_scope=row["ul_scope"]
        )
        for row in _rows("dri.csv")
        if row["life_stage"] in stages and row["sex"] in ("any", sex) and _covers(row, years)
    }


def references(stage: Stage) -> dict[str, Reference]:
    if stage.life_stage == GENERAL:
        return _references(stage.sex, int(stage.age), GENERAL)
    return _references("female", min(max(int(stage.age), MATERNAL_AGES[0]), MATERNAL_AGES[1]), stage.life_stage)


def energy_shares(age: float) -> dict[str, tuple[float, float]]:
    return {
        row["nutrient"]: (float(row["min_pct_energy"]) / 100, float(row["max_pct_energy"]) / 100)
        for row in _rows("amdr.csv")
        if _covers(row, age)
    }
