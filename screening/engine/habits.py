"""The habits that Armonia may suggest. Each points the way that public guidelines do, whatever a model finds."""

from dataclasses import dataclass

import numpy as np

from screening.engine.questions import BY_KEY, KEYS, QUESTIONS, Answers, Array, coded, design
from screening.engine.risk import RiskModel

MOST_STEPS = 3


@dataclass(frozen=True)
class Habit:
    """Kept when the coded answer to its question is from `low` to `high`."""

    question: str
    low: float = -np.inf
    high: float = np.inf

    def kept(self, codes: Array) -> Array:
        """1 or 0 for each row, NaN where the question was skipped."""
        answer = codes[:, KEYS.index(self.question)]
        return np.where(np.isnan(answer), np.nan, (answer >= self.low) & (answer <= self.high))


HABITS = (
    Habit("diet_rating", low=BY_KEY["diet_rating"].code("good")),
    Habit("fast_food_per_week", high=1),
    Habit("moderate_sport", low=1),
    Habit("vigorous_sport", low=1),
    Habit("walks_or_cycles", low=1),
    Habit("sitting_hours", high=7.9),
    Habit("sleep_hours", low=7),
)


@dataclass(frozen=True)
class Step:
    habit: str
    # How much lower BMI is among like people who keep the habit: estimate, least and most. None without evidence.
    bmi_lower_by: tuple[float, float, float] | None


def background(codes: Array, habit: Habit) -> Array:
    """The columns that a habit's association is adjusted for: every other answer, bar the count that includes it."""
    hidden = {habit.question, *(["meals_out_per_week"] if habit.question == "fast_food_per_week" else [])}
    return design(np.where([question.key in hidden for question in QUESTIONS], np.nan, codes))


def _association(model: RiskModel, habit: Habit, codes: Array) -> tuple[float, float, float] | None:
    if habit.question not in model.habit_trees:
        return None
    found = model.card["habits"][habit.question]
    predicted = model.habit_trees[habit.question].predict(background(codes, habit))[0]
    third = found["thirds"][int(np.searchsorted(found["edges"], predicted))]
    return (-third["effect"], -third["high"], -third["low"]) if third["high"] < 0 else None


def next_steps(model: RiskModel, answers: Answers, drivers: dict[str, float]) -> list[Step]:
    """The guidelines that the answers fall short of, those that weigh most on this person's result first."""
    codes = coded(answers)[None]
    missed = {habit.question: habit for habit in HABITS if habit.kept(codes)[0] == 0}
    # Hard exercise is no first step, nor one for someone who struggles to walk; and it stands in for moderate exercise.
    if answers.get("moderate_sport") != "yes" or answers.get("walking_difficulty") == "yes":
        missed.pop("vigorous_sport", None)
    if answers.get("vigorous_sport") == "yes":
        missed.pop("moderate_sport", None)
    if answers.get("walking_difficulty") == "yes":
        missed.pop("walks_or_cycles", None)
    first = sorted(missed, key=lambda key: -drivers[key])[:MOST_STEPS]
    return [Step(key, _association(model, missed[key], codes)) for key in first]
