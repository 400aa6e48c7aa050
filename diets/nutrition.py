"""Nutrient targets with the avatar's learned expenditure, which `nutrients` cannot ask for itself."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from itertools import zip_longest
from statistics import fmean

from armonia.accounts import safety
from armonia.accounts.choices import Need
from armonia.accounts.models import Person
from armonia.diary.models import Goal
from avatar.current import Avatar, avatar_of
from nutrients.intake import Intake, intake_between
from nutrients.targets import Targets, needs_full_energy, targets_on

EVERYTHING = tuple(Need.values)
# Bodies do differ from the formula by this much. A wider gap is as likely to be food that was not logged.
BELIEVABLE_GAP = 0.1
LEARNING_HOLDS_FOR = timedelta(days=365)


def _learned_avatar(person: Person, day: date) -> Avatar | None:
    if needs_full_energy(safety.circumstances(person, day)):
        return None
    avatar = avatar_of(person, as_of=min(day, person.today()))
    return avatar if avatar and avatar.is_learned and day - avatar.start <= LEARNING_HOLDS_FOR else None


def targets_for(person: Person, day: date, allowed: Collection[str] = EVERYTHING) -> Targets:
    """Energy is in logged kcal. Pass `access.allowed`, so that the targets tell a reader nothing more."""
    avatar = _learned_avatar(person, day) if Need.BODY in allowed else None
    return targets_on(person, day, avatar.expenditure_kcal if avatar else None, allowed=allowed)


def intake_for(person: Person, start: date, end: date, allowed: Collection[str] = EVERYTHING) -> Intake:
    """From `start` up to, but not on, `end`, against the targets of the last of those days."""
    return intake_between(person, start, end, targets_for(person, end - timedelta(days=1), allowed))


def menu_targets(person: Person, days: Sequence[date], goals: Sequence[Goal] = ()) -> tuple[list[Targets], float]:
    """Each day's, in true kcal, with how many were put back a day for food that the diary seems to miss.

    `goals`, one for each day, are those of a plan that is not yet followed.
    """
    avatar = _learned_avatar(person, days[0])
    learned_kcal = avatar.expenditure_kcal if avatar else None

    def targets(extra_kcal: float) -> list[Targets]:
        pairs = zip_longest(days, goals)
        return [targets_on(person, day, learned_kcal, extra_kcal=extra_kcal, goal=goal) for day, goal in pairs]

    logged = targets(0.0)
    gap_kcal = (1 - BELIEVABLE_GAP) * avatar.formula_kcal - avatar.expenditure_kcal if avatar else 0.0
    if gap_kcal <= 0:
        return logged, 0.0
    true = targets(gap_kcal)
    return true, fmean(a.by_key["energy"].amount - b.by_key["energy"].amount for a, b in zip(true, logged, strict=True))
