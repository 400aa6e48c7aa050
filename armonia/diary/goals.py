"""The daily goal. Goals are dated, so a change never touches an earlier day."""

from collections.abc import Sequence
from datetime import date

from armonia.accounts import safety
from armonia.accounts.models import HealthNote, Person, holding_on
from armonia.database import transactional
from armonia.diary import hand_goals, table
from armonia.diary.engine.records import BY_HAND
from armonia.diary.models import Goal
from armonia.errors import Refusal


def lightness_objection(person: Person, day: date) -> str | None:
    """Why no loss may go on, if the scale is already under the lowest weight that Armonia plans for."""
    kg = table.cautious_weight_kg(person, day)
    return safety.low_weight_objection(safety.circumstances(person, day), person.units, kg) if kg else None


def checked_goal(person: Person, day: date) -> tuple[Goal | None, str | None]:
    """The goal that holds, or why the one that was set is no longer safe. A past day's is not judged again."""
    goal = Goal.objects.filter(person=person, start_date__lte=day).order_by("-start_date").first()
    if goal is None or goal.energy_kcal is None:
        return None, None
    if goal.paused_by and HealthNote.objects.filter(holding_on(day), person=person, condition__in=goal.paused_by):
        return None, None
    reason = None
    if day >= person.today() and goal.origin == BY_HAND:
        reason = hand_goals.objection(person, goal, day)
    elif day >= person.today() and goal.is_loss:
        reason = lightness_objection(person, day)
    return None if reason else goal, reason


def goal_on(person: Person, day: date) -> Goal | None:
    return checked_goal(person, day)[0]


@transactional
def replace_goals(person: Person, since: date, goals: Sequence[Goal]) -> None:
    """From `since` on, these goals hold and no others."""
    Goal.objects.filter(person=person, start_date__gte=since).delete()
    Goal.objects.bulk_create(goals)


def set_by_hand(person: Person, goal: Goal) -> None:
    """From the goal's start on. One without energy ends the goal before it."""
    if reason := hand_goals.objection(person, goal, goal.start_date):
        raise Refusal(reason)
    replace_goals(person, goal.start_date, [goal])
