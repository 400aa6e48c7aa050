"""The questions that the risk model reads, and how answers become numbers."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Answers = Mapping[str, str | float | None]

YES_NO = ("no", "yes")
RATING = ("poor", "fair", "good", "very_good", "excellent")
# NHANES records every age above this as this.
OLDEST_AGE = 80


@dataclass(frozen=True)
class Question:
    """Answered with one of `choices`, in rising order unless `unordered`, or else with a number in its range."""

    key: str
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 0
    habit: bool = False
    unordered: bool = False
    # A count with a long tail, which is read on a log scale.
    skewed: bool = False

    def code(self, answer: str | float | None) -> float:
        if answer is None:
            return np.nan
        return self.choices.index(str(answer)) if self.choices else float(answer)

    def columns(self, codes: Array) -> list[Array]:
        if self.unordered:
            return [np.where(np.isnan(codes), np.nan, codes == code) for code in range(len(self.choices))]
        if self.key == "age":
            # BMI peaks in middle age, which a straight line cannot follow.
            age = np.minimum(codes, OLDEST_AGE)
            return [age, (age - 50) ** 2]
        return [np.log1p(codes) if self.skewed else codes]


QUESTIONS = (
    Question("age", low=18, high=120),
    Question("sex", ("female", "male")),
    Question("diet_rating", RATING, habit=True),
    Question("meals_out_per_week", high=21, habit=True, skewed=True),
    Question("fast_food_per_week", high=21, habit=True, skewed=True),
    Question("ready_meals_per_month", high=180, habit=True, skewed=True),
    Question("frozen_meals_per_month", high=180, habit=True, skewed=True),
    Question("milk", ("never", "rarely", "weekly", "daily"), habit=True),
    Question("vigorous_sport", YES_NO, habit=True),
    Question("moderate_sport", YES_NO, habit=True),
    Question("walks_or_cycles", YES_NO, habit=True),
    Question("vigorous_work", YES_NO),
    Question("moderate_work", YES_NO),
    Question("sitting_hours", high=22, habit=True),
    Question("sleep_hours", low=2, high=16, habit=True),
    Question("smoking", ("never", "former", "some_days", "daily"), habit=True, unordered=True),
    Question("snoring", ("never", "rarely", "sometimes", "often")),
    Question("sleepiness", ("never", "rarely", "sometimes", "often", "most_days")),
    Question("general_health", RATING),
    Question("diabetes", ("no", "prediabetes", "yes"), unordered=True),
    Question("arthritis", YES_NO),
    Question("walking_difficulty", YES_NO),
    Question("education", ("primary", "some_secondary", "secondary", "some_college", "degree")),
    Question("marital_status", ("single", "partnered", "separated", "widowed"), unordered=True),
    Question("income", ("lowest", "low", "middle", "high")),
    Question("ethnicity", ("asian", "black", "hispanic", "white", "other"), unordered=True),
)
BY_KEY = {question.key: question for question in QUESTIONS}
KEYS = list(BY_KEY)
# For each column of `design`, the question that it comes from.
COLUMN_QUESTION = np.array([at for at, question in enumerate(QUESTIONS) for _ in question.columns(np.zeros(1))])


def coded(answers: Answers) -> Array:
    """One number a question, NaN where it was skipped."""
    return np.array([question.code(answers.get(question.key)) for question in QUESTIONS], dtype=float)


def design(codes: Array) -> Array:
    """Rows of coded answers as the columns that the models read."""
    return np.column_stack([part for at, question in enumerate(QUESTIONS) for part in question.columns(codes[:, at])])


def filled(columns: Array) -> Array:
    """For fitting: a gap takes its column's mean, and an empty column is constant."""
    return np.where(np.isnan(columns), np.ma.masked_invalid(columns).mean(axis=0).filled(0), columns)
