"""Following a plan: starting and stopping it, the diary's daily goals, and answering a check-in."""

from datetime import date, timedelta

import numpy as np
from django.db.models import F
from django.utils.translation import gettext as _

from armonia.accounts.models import Person
from armonia.database import transactional
from armonia.diary.goals import replace_goals
from armonia.diary.models import Goal
from armonia.errors import Refusal
from diets.engine.phases import corrected
from diets.menus import attaching
from diets.models import PLANNED, Course, Plan, Standing
from diets.subject import Subject
from diets.vetting import is_loss, pausing_conditions, terms_of, vet

PLAN = "plan"


def course_on(person: Person, day: date) -> Course | None:
    return Course.objects.filter(person=person, start_date__lte=day, end_date__gt=day).first()


def latest_course(person: Person) -> Course | None:
    return Course.objects.filter(person=person).order_by("-start_date").first()


def follow(subject: Subject, plan: Plan) -> Course:
    """Start it today, in place of any other."""
    subject.require_sure_weight()
    vetted = vet(subject, plan.phases, terms_of(plan))
    if vetted.objection:
        raise Refusal(vetted.objection)
    is_proposal = plan.standing not in (Standing.OWN, Standing.DRAFT)
    if is_proposal and not subject.who.conditions.issubset(plan.known_conditions):
        raise Refusal(
            _("Your health notes have changed since this plan was made. Ask your nutritionist to look again.")
        )
    forecast = vetted.forecast
    course = Course(
        person=plan.person,
        name=plan.name,
        start_date=subject.start,
        end_date=subject.start + timedelta(days=plan.days),
        goal_kg=plan.goal_kg,
        planned={name: np.round(getattr(forecast, name), 3).tolist() for name in PLANNED},
        is_prescribed=plan.is_prescribed,
        is_supervised=plan.is_supervised,
        paused_by=pausing_conditions(subject, vetted),
        is_loss=is_loss(subject, vetted.regimen, forecast),
    )
    course.regimen = vetted.regimen
    _start(course, plan, sorted(subject.who.conditions))
    return course


@transactional
def _start(course: Course, plan: Plan, conditions: list[str]) -> None:
    stop(course.person, course.start_date)
    course.save(force_insert=True)
    _write_goals(course, 0)
    if plan.is_prescribed:
        Plan.objects.filter(pk=plan.pk).update(standing=Standing.ACCEPTED, known_conditions=conditions)
        attaching.release(plan)


@transactional
def stop(person: Person, today: date) -> None:
    # Writing the person makes two such transactions collide, so that two plans cannot both start.
    Person.objects.filter(pk=person.pk).update(data_revision=F("data_revision") + 1)
    running = Course.objects.filter(person=person, end_date__gt=today)
    if running.exists():
        running.filter(start_date__gte=today).delete()
        running.update(end_date=today)
        replace_goals(person, today, [Goal(person=person, start_date=today, origin=PLAN)])


@transactional
def answer_check_in(course: Course, today: date, correction_kcal: float) -> None:
    """Record the answer, which is no change for a check-in that was declined. A second answer that day is ignored."""
    course.refresh_from_db()
    day = (today - course.start_date).days
    if any(answered == day for answered, _kcal in course.check_ins):
        return
    course.check_ins.append([day, correction_kcal])
    course.regimen = corrected(course.regimen, correction_kcal, day)
    course.save()
    _write_goals(course, day)


def _write_goals(course: Course, from_day: int) -> None:
    regimen = course.regimen
    daily = np.column_stack([regimen.intake_kcal, regimen.carb_g, regimen.protein_g, regimen.fat_g]).round().tolist()
    goals = [
        Goal(
            person=course.person,
            start_date=course.date_of(day),
            origin=PLAN,
            paused_by=course.paused_by,
            is_loss=course.is_loss,
            **dict(zip(("energy_kcal", "carb_g", "protein_g", "fat_g"), daily[day], strict=True)),
        )
        for day in range(from_day, course.days)
        if day == from_day or daily[day] != daily[day - 1]
    ]
    ending = Goal(person=course.person, start_date=course.end_date, origin=PLAN)
    replace_goals(course.person, course.date_of(from_day), [*goals, ending])
