"""What was eaten, against the targets. Unknown is not zero, so what is mostly unknown is never called low."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from nutrients.engine.needs import Kind, limited_as
from nutrients.engine.targets import FOOD_KEYS, Target

MOSTLY_KNOWN = 0.6
# The adequacy of the average requirement.
LOW_ADEQUACY = 0.5
MOST_SOURCES = 5
# Few people log all that they drink, and most fluoride comes from the tap.
NEVER_LOW = ("water", "fluoride")


class Verdict(StrEnum):
    MET = "met"
    NEAR = "near"
    LOW = "low"
    HIGH = "high"
    UNKNOWN = "unknown"
    # The day is not over, or not all logged.
    SO_FAR = "so_far"
    NO_TARGET = "no_target"


@dataclass(frozen=True)
class Eaten:
    name: str
    # As a food's `amounts`.
    amounts: Mapping[str, float]


@dataclass(frozen=True)
class Reading:
    key: str
    target: Target | None
    # A day's average of what is known, so a floor under the truth. None where nothing is.
    average: float | None
    # The share of the energy eaten for which the nutrient is known.
    known_share: float
    # From 0 to 1, or None where it cannot be judged.
    adequacy: float | None
    verdict: Verdict
    # The foods that gave the most, each with its share.
    sources: tuple[tuple[str, float], ...]


def _known_share(eaten: Sequence[Eaten], column: str) -> float:
    """An entry without energy counts as an average one."""
    usual = fmean([each.amounts["energy_kcal"] for each in eaten if "energy_kcal" in each.amounts] or [1.0])
    weights = [each.amounts.get("energy_kcal", usual) for each in eaten]
    known = sum(weight for weight, each in zip(weights, eaten, strict=True) if column in each.amounts)
    return known / sum(weights) if known else 0.0


def _sources(eaten: Sequence[Eaten], column: str) -> tuple[tuple[str, float], ...]:
    by_food: dict[str, float] = defaultdict(float)
    for each in eaten:
        by_food[each.name] += each.amounts.get(column, 0.0)
    whole = sum(by_food.values())
    ranked = sorted(by_food.items(), key=lambda pair: -pair[1])
    return tuple((name, amount / whole) for name, amount in ranked if name and amount > 0)[:MOST_SOURCES]


def _judged(target: Target, average: float, known_share: float, is_whole: bool) -> tuple[float | None, Verdict]:
    adequacy = target.adequacy(average)
    if target.kind != Kind.REACH and average > target.shape.high:
        return adequacy, Verdict.HIGH
    if target.kind == Kind.REACH and adequacy == 1:
        return adequacy, Verdict.MET
    if known_share < MOSTLY_KNOWN or target.key in NEVER_LOW:
        return None, Verdict.UNKNOWN
    if not is_whole:
        return None, Verdict.SO_FAR
    if adequacy == 1:
        return adequacy, Verdict.MET
    # The unknown foods get the benefit of the doubt: they are taken to be as rich as the known ones.
    likely = target.adequacy(min(average / known_share, target.shape.low))
    return likely, Verdict.LOW if likely < LOW_ADEQUACY else Verdict.NEAR


def read(
    key: str, target: Target | None, limits: Mapping[str, float], eaten: Sequence[Eaten], days: int, *, is_whole: bool
) -> Reading:
    def average_of(column: str) -> float | None:
        known = [each.amounts[column] for each in eaten if column in each.amounts]
        return sum(known) / days if known else None

    column, limited = FOOD_KEYS.get(key, key), limited_as(key)
    average, share = average_of(column), _known_share(eaten, column)
    if average is None:
        adequacy, verdict = None, Verdict.UNKNOWN
    elif target is None:
        adequacy, verdict = None, Verdict.NO_TARGET
    elif limited in limits and (average_of(limited) or 0) > limits[limited]:
        adequacy, verdict = 0.0, Verdict.HIGH
    else:
        adequacy, verdict = _judged(target, average, share, is_whole)
    return Reading(key, target, average, share, adequacy, verdict, _sources(eaten, column))
