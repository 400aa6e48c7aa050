"""From a target weight and date to the plan that gets there, or to the nearest one that is safe."""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
from django.utils.translation import gettext as _

from armonia.accounts import safety
from armonia.diary.engine.series import WEEK
from diets.engine.phases import LONGEST_PLAN_DAYS, SHORTEST_PLAN_DAYS, Phase
from diets.engine.solving import NEAR_KG, chance_of_reaching, intake_to_reach, least_passing
from diets.subject import Subject
from diets.vetting import SELF_MADE, Terms, Vetted, vet

# Our own caution: a faster gain is mostly fat.
USUAL_GAIN_KG_A_WEEK, FASTEST_GAIN_KG_A_WEEK = 0.25, 0.5
MAINTENANCE_DAYS = 12 * WEEK
SAME_KG = 0.25


@dataclass(frozen=True)
class Route:
    target_kg: float
    phase: Phase
    vetted: Vetted
    objection: str | None


@dataclass(frozen=True)
class Goal:
    target_kg: float
    target_date: date
    phase: Phase
    vetted: Vetted
    chance: float
    then_holding_kcal: float
    # Why this is not the goal that was asked for.
    refusal: str | None


def goal_for(subject: Subject, target_kg: float, target_date: date | None, terms: Terms = SELF_MADE) -> Goal | str:
    """With no date, the usual pace. It returns only the reason when not even holding weight is on offer."""
    days = (target_date - subject.start).days if target_date else _days_at_usual_pace(subject, target_kg)
    asked = _route(subject, target_kg, min(days, LONGEST_PLAN_DAYS), terms)
    refusal = asked.objection
    if days > LONGEST_PLAN_DAYS and not safety.low_weight_objection(subject.who, subject.access.units, target_kg):
        share = LONGEST_PLAN_DAYS / days
        first_year_kg = subject.avatar.trend_kg + share * (target_kg - subject.avatar.trend_kg)
        asked = _route(subject, round(first_year_kg, 1), LONGEST_PLAN_DAYS, terms)
        refusal = _("That takes more than a year, which is as far as Armonia plans.")
    route = _nearest_safe(subject, asked, terms) if asked.objection else asked
    if route is None:
        return asked.objection or ""
    lowest = target_kg < min(subject.who.lowest_weight_kg, subject.avatar.trend_kg - NEAR_KG)
    return Goal(
        route.target_kg,
        subject.start + timedelta(days=route.phase.days),
        route.phase,
        route.vetted,
        chance_of_reaching(route.vetted.forecast, subject.avatar.trend_kg, route.target_kg),
        subject.holding_after([route.phase]),
        # Someone who named no date asked only for a weight, so a later date refuses nothing.
        refusal if target_date or lowest or route.target_kg != target_kg else None,
    )


def _days_at_usual_pace(subject: Subject, target_kg: float) -> int:
    change = target_kg - subject.avatar.trend_kg
    if abs(change) <= NEAR_KG:
        return MAINTENANCE_DAYS
    return round(WEEK * abs(change) / (USUAL_GAIN_KG_A_WEEK if change > 0 else safety.USUAL_LOSS_KG_A_WEEK))


def _route(subject: Subject, target_kg: float, days: int, terms: Terms) -> Route:
    units, from_kg = subject.access.units, subject.avatar.trend_kg
    phase = Phase(days, subject.holding_kcal)
    if abs(target_kg - from_kg) > SAME_KG:
        phase = Phase(days, round(intake_to_reach(subject.avatar.simulate, subject.start, phase, target_kg), -1))
    vetted = vet(subject, [phase], terms)
    objection = vetted.objection
    if target_kg < from_kg - NEAR_KG:
        objection = safety.low_weight_objection(subject.who, units, target_kg) or objection
    if target_kg - from_kg > max(NEAR_KG, FASTEST_GAIN_KG_A_WEEK * days / WEEK):
        most = {"most": units.mass(FASTEST_GAIN_KG_A_WEEK)}
        objection = objection or _("Gaining more than %(most)s a week adds mostly fat.") % most
    return Route(target_kg, phase, vetted, objection)


def _nearest_safe(subject: Subject, asked: Route, terms: Terms) -> Route | None:
    """The same weight at the earliest safe date; else the nearest weight that a year reaches; else today's."""
    from_kg = subject.avatar.trend_kg
    # The margin keeps the rounded intake's forecast above the limit.
    target_kg = max(asked.target_kg, min(float(np.ceil(10 * subject.who.lowest_weight_kg + 2) / 10), from_kg))
    days = least_passing(
        lambda days: not _route(subject, target_kg, days, terms).objection,
        max(asked.phase.days, SHORTEST_PLAN_DAYS),
        LONGEST_PLAN_DAYS,
    )
    if days:
        return _route(subject, target_kg, days, terms)

    def part_way(steps_back: int) -> Route:
        kg = round(target_kg + (from_kg - target_kg) * steps_back / 32, 1)
        return _route(subject, kg, LONGEST_PLAN_DAYS, terms)

    steps = least_passing(lambda steps: not part_way(steps).objection, 1, 32)
    if steps is None:
        return None
    nearest = part_way(steps)
    is_a_change = abs(nearest.target_kg - from_kg) > NEAR_KG
    return nearest if is_a_change else _route(subject, round(from_kg, 1), MAINTENANCE_DAYS, terms)
