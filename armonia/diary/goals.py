"""The daily goal. Goals are dated, so a change never touches an earlier day."""

from collections.abc import Sequence
from datetime import date

from armonia.accounts.models import HealthNote, Person, holding_on
from armonia.database import transactional
from armonia.diary.models import Goal


def goal_on(person: Person, day: date) -> Goal | None:
    goal = Goal.objects.filter(person=person, start_date__lte=day).order_by("-start_date").first()
    if goal is None or goal.energy_kcal is None:
        return None
    notes = HealthNote.objects.filter(holding_on(day), person=person, condition__in=goal.paused_by)
    return None if goal.paused_by and notes.exists() else goal


@transactional
def replace_goals(person: Person, since: date, goals: Sequence[Goal]) -> None:
    """From `since` on, these goals hold and no others."""
    Goal.objects.filter(person=person, start_date__gte=since).delete()
    Goal.objects.bulk_create(goals)
