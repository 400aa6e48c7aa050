"""Working out each client's summary."""

from collections.abc import Sequence
from datetime import timedelta

import numpy as np

from armonia.accounts import safety
from armonia.accounts.models import Person
from armonia.database import transactional
from armonia.diary import table
from armonia.diary.engine.series import WEEK, Floats, Series
from armonia.diary.goals import goal_on
from armonia.diary.models import Goal
from avatar.current import Avatar, avatar_of
from dashboard.desk.engine import signs
from dashboard.desk.flags import Flag
from dashboard.desk.models import Summary
from dashboard.engine.smoothing import weight_trend
from diets.engine.check_in import weighed_loss_kg_a_week
from diets.following import course_on
from diets.models import Course
from diets.progress import is_paused
from nutrients.intake import persistent_gaps

SIX_MONTHS = timedelta(days=182)
SPARK_WEEKS = 13


def summaries_of(people: Sequence[Person]) -> dict[object, Summary]:
    return {each.person_id: each for each in Summary.objects.filter(person__in=[person.pk for person in people])}


def outdated(people: Sequence[Person], summaries: dict[object, Summary]) -> list[Person]:
    return [each for each in people if each.pk not in summaries or not summaries[each.pk].is_current_for(each)]


def summarise(person: Person) -> Summary:
    person.refresh_from_db()
    revision, today = person.data_revision, person.today()
    first, end = today - SIX_MONTHS, today + timedelta(days=1)
    days = table.days(person, first, end)
    series = Series.from_days(days, first, end, today)
    by_date = {day.date: day.intake_kcal for day in days}
    recorded_kcal = np.array([by_date.get(day) for day in series.dates], dtype=float)
    who, trend_kg = safety.circumstances(person, today), weight_trend(series.weight_kg)
    avatar = None if safety.forecast_objection(who) else avatar_of(person)
    learned = avatar if avatar and avatar.is_learned else None
    goals = [goal_on(person, day) for day in series.dates[-1 - signs.RECENT_DAYS : -1]]
    goal_kcal, eaten_kcal = (
        np.array([goal and goal.energy_kcal for goal in goals], dtype=float),
        series.intake_kcal[:-1],
    )
    gaps = persistent_gaps(person)
    raised = _plan_flags(person, who, series, trend_kg, avatar) | {
        Flag.STOPPED: signs.has_stopped(recorded_kcal) and table.recorded_span(person) is not None,
        Flag.NUTRIENT_GAP: bool(gaps),
        Flag.SUSPECT: signs.is_mostly_partial(recorded_kcal[:-1], eaten_kcal)
        or bool(learned and signs.is_implausible(learned.expenditure_kcal, learned.formula_kcal)),
    }
    weekly = trend_kg[::-WEEK][:SPARK_WEEKS][::-1]
    summary = Summary(
        person=person,
        data_revision=revision,
        date=today,
        flags=[flag.value for flag, is_raised in raised.items() if is_raised],
        trend_kg=[None if np.isnan(kg) else round(kg, 2) for kg in weekly.tolist()],
        logged_days=int(np.isfinite(eaten_kcal[-signs.RECENT_DAYS :]).sum()),
        days_on_goal=signs.days_on_goal(eaten_kcal, goal_kcal),
        low_nutrients=gaps,
        m_kg_per_kcal=learned.plasticity.m_kg_per_kcal if learned else None,
        unexplained_kcal=learned.expenditure_kcal - learned.formula_kcal if learned else None,
    )
    _store(summary)
    return summary


@transactional
def _store(summary: Summary) -> None:
    Summary.objects.filter(person=summary.person).delete()
    summary.save(force_insert=True)


def _plan_flags(
    person: Person, who: safety.Circumstances, series: Series, trend_kg: Floats, avatar: Avatar | None
) -> dict[Flag, bool]:
    """Those whose meaning depends on what was planned."""
    today = person.today()
    course = course_on(person, today)
    supervised = bool(course and course.is_supervised)
    pace = weighed_loss_kg_a_week(series.weight_kg)
    off_plan = False
    if course and avatar and avatar.start == today and not is_paused(course, who):
        day = (today - course.start_date).days
        off_plan = not course.planned["low_kg"][day] <= avatar.trend_kg <= course.planned["high_kg"][day]
    courses = Course.objects.filter(person=person, end_date__gt=series.start)
    meant_to = any(min(each.planned["weight_kg"]) < each.planned["weight_kg"][0] - 1 for each in courses)
    if not meant_to and signs.has_lost_notably(trend_kg):
        own_goals = Goal.objects.filter(person=person, origin="manual", start_date__gte=series.start)
        meant_to = own_goals.filter(energy_kcal__lt=who.energy_need_kcal(float(np.nanmax(trend_kg))) - 200).exists()
    floor_kcal = safety.SUPERVISED_FLOOR_KCAL if supervised else who.intake_floor_kcal
    return {
        # The floors are an adult's.
        Flag.UNDER_FLOOR: who.age >= safety.ADULT_AGE and signs.is_under(series.intake_kcal[:-1], floor_kcal),
        Flag.TOO_FAST: bool(
            pace and not supervised and pace > safety.fastest_loss_kg_a_week(np.nanmax(trend_kg[-21:]))
        ),
        Flag.UNINTENDED: signs.has_lost_notably(trend_kg) and not meant_to,
        Flag.OFF_PLAN: off_plan,
    }
