"""The risk model: a cascade for each BMI cut-off, what it learned of habits, and its card, in one file of arrays."""

import io
import json
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from screening.engine.cascade import STAGES, UNDECIDED, Cascade, decide
from screening.engine.leaves import Leaves
from screening.engine.questions import COLUMN_QUESTION, KEYS, Answers, Array, coded, design

OVERWEIGHT_BMI, OBESITY_BMI = CUTS = (25, 30)
SHIPPED = Path(__file__).parents[1] / "data" / "risk.npz"


@dataclass(frozen=True)
class Call:
    chance: float
    verdict: str
    stage: str | None


@dataclass(frozen=True)
class Calls:
    """For one cut-off, with an item for each person."""

    chance: Array
    verdict: NDArray[np.str_]
    stage: NDArray[np.intp]

    def of(self, row: int) -> Call:
        verdict = str(self.verdict[row])
        return Call(float(self.chance[row]), verdict, None if verdict == UNDECIDED else STAGES[self.stage[row]])


@dataclass(frozen=True)
class Risk:
    overweight: Call
    obesity: Call
    # The chance of obesity on a blank form, and how far each answer moves it.
    usual_chance: float
    drivers: dict[str, float]


@dataclass(frozen=True)
class RiskModel:
    cascades: dict[int, Cascade]
    # Only for habits whose association passed every check: how it varies between people.
    habit_trees: dict[str, Leaves]
    card: dict[str, Any]

    def predict(self, codes: Array) -> dict[int, Calls]:
        stages = {cut: cascade.stage_chances(design(codes)) for cut, cascade in self.cascades.items()}
        chances = {cut: cascade.chance(stages[cut]) for cut, cascade in self.cascades.items()}
        # Whoever is over BMI 30 is over 25 too.
        chances[OVERWEIGHT_BMI] = np.maximum(chances[OVERWEIGHT_BMI], chances[OBESITY_BMI])
        return {cut: Calls(chances[cut], *decide(stages[cut])) for cut in CUTS}

    def drivers(self, codes: Array) -> Array:
        """One person's SHAP values for the chance of obesity, by question."""
        return np.bincount(COLUMN_QUESTION, self.cascades[OBESITY_BMI].shap(design(codes[None])[0])).astype(float)

    def assess(self, answers: Answers) -> Risk:
        codes = coded(answers)
        calls = self.predict(np.array([codes, coded({})]))
        moves = zip(KEYS, self.drivers(codes), strict=True)
        drivers = {key: float(move) for key, move in moves if answers.get(key) is not None}
        return Risk(calls[OVERWEIGHT_BMI].of(0), calls[OBESITY_BMI].of(0), calls[OBESITY_BMI].of(1).chance, drivers)

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {}
        for cut, cascade in self.cascades.items():
            arrays |= _flat(str(cut), cascade)
        for habit, trees in self.habit_trees.items():
            arrays |= _flat(habit, trees)
        file = io.BytesIO()
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes, card: dict[str, Any]) -> "RiskModel":
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            cascades = {cut: _nested(str(cut), Cascade, arrays) for cut in CUTS}
            passed = [habit for habit, found in card["habits"].items() if found["passed"]]
            return cls(cascades, {habit: _nested(habit, Leaves, arrays) for habit in passed}, card)


def _flat(name: str, part: Cascade | Leaves) -> dict[str, Any]:
    arrays: dict[str, Any] = {}
    for key, value in vars(part).items():
        arrays |= _flat(f"{name}.{key}", value) if isinstance(value, Leaves) else {f"{name}.{key}": value}
    return arrays


def _nested(name: str, kind: Any, arrays: Any) -> Any:
    keys = [(f"{name}.{field.name}", field.type) for field in fields(kind)]
    return kind(*(_nested(key, Leaves, arrays) if held is Leaves else arrays[key] for key, held in keys))


@cache
def shipped() -> RiskModel:
    return RiskModel.from_bytes(SHIPPED.read_bytes(), json.loads(SHIPPED.with_suffix(".json").read_text()))
