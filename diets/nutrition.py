"""Nutrient targets with the avatar's learned expenditure, which `nutrients` cannot ask for itself."""

from collections.abc import Collection
from datetime import date, timedelta

from armonia.accounts import safety
from armonia.accounts.choices import Need
from armonia.accounts.models import Person
from avatar.current import Avatar, avatar_of
from nutrients.intake import Intake, intake_between
from nutrients.targets import Targets, needs_full_energy, targets_on

EVERYTHING = tuple(Need.values)
# Bodies do differ from the formula by this much. A wider gap is as likely to be food that was not logged.
BELIEVABLE_GAP = 0.1


def _learned_avatar(person: Person, day: date) -> Avatar | None:
    if needs_full_energy(safety.circumstances(person, day)):
        return None
    avatar = avatar_of(person, as_of=min(day, person.today()))
    return avatar if avatar and avatar.is_learned else None


def targets_for(person: Person, day: date, allowed: Collection[str] = EVERYTHING) -> Targets:
    """Energy is in logged kcal. Pass `access.allowed`, so that the targets tell a reader nothing more."""
    avatar = _learned_avatar(person, day) if Need.BODY in allowed else None
    return targets_on(person, day, avatar.expenditure_kcal if avatar else None, allowed=allowed)


def intake_for(person: Person, start: date, end: date, allowed: Collection[str] = EVERYTHING) -> Intake:
    """From `start` up to, but not on, `end`, against the targets of the last of those days."""
    return intake_between(person, start, end, targets_for(person, end - timedelta(days=1), allowed))


def menu_targets(person: Person, day: date) -> tuple[Targets, float]:
    """In true kcal, with how many were put back for food that the diary seems to miss."""
    logged = targets_for(person, day)
    avatar = _learned_avatar(person, day)
    if avatar is None:
        return logged, 0.0
    unlogged_kcal = max((1 - BELIEVABLE_GAP) * avatar.formula_kcal - avatar.expenditure_kcal, 0.0)
    true = targets_on(person, day, avatar.expenditure_kcal, extra_kcal=unlogged_kcal)
    return true, true.by_key["energy"].amount - logged.by_key["energy"].amount
