"""How a followed plan is going: planned, expected and weighed, and this week's check-in."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np

from armonia.accounts import safety
from armonia.accounts.models import Person
from armonia.diary import table
from armonia.diary.engine.series import WEEK, Average, Series, average
from armonia.diary.goals import lightness_objection
from avatar.current import avatar_of
from avatar.engine.forecast import Forecast, Regimen
from diets.engine.check_in import Advice, Verdict, advise
from diets.engine.phases import corrected, part_of
from diets.models import Course
from diets.subject import Subject
from diets.vetting import Terms, vet_regimen

LOOK_AHEAD_DAYS = 4 * WEEK
PROBE_KCAL = 100.0


@dataclass(frozen=True)
class Progress:
    course: Course
    # Days of the plan that are over.
    day: int
    # From its first day through the morning of `day`.
    lived: Series

    @property
    def is_running(self) -> bool:
        return self.day < self.course.days

    @property
    def eaten(self) -> Average | None:
        return average(self.lived.intake_kcal[: self.day])

    @property
    def over_plan(self) -> Average | None:
        return average(self.lived.intake_kcal[: self.day] - self.course.regimen.intake_kcal[: self.day])

    def planned(self, name: str) -> float:
        return float(self.course.planned[name][self.day])


def progress_of(person: Person, course: Course, until: date = date.max) -> Progress:
    day = int(np.clip((min(person.today(), until) - course.start_date).days, 0, course.days))
    return Progress(course, day, table.series(person, course.start_date, course.date_of(day) + timedelta(days=1)))


def expected(person: Person, progress: Progress) -> Forecast | None:
    """What the avatar of the plan's first morning makes of what was really eaten."""
    then = avatar_of(person, as_of=progress.course.start_date)
    if then is None or progress.eaten is None:
        return None
    activity = progress.course.regimen.extra_activity_kcal[: progress.day]
    return then.simulate(replace(Regimen.eaten(progress.lived[: progress.day]), extra_activity_kcal=activity))


def is_too_light(course: Course) -> bool:
    return course.is_loss and bool(lightness_objection(course.person, course.person.today()))


def is_paused(course: Course, who: safety.Circumstances) -> bool:
    return not who.conditions.isdisjoint(course.paused_by) or is_too_light(course)


def has_reached_goal(course: Course, trend_kg: float) -> bool:
    if course.goal_kg is None:
        return False
    wanted = course.goal_kg - course.planned["weight_kg"][0]
    return abs(wanted) > 1 and (trend_kg - course.goal_kg) * wanted >= 0


def check_in(subject: Subject, progress: Progress) -> Advice | None:
    """Nothing within a week of the last answer, without a recent weigh-in, or while the plan is paused or over."""
    course, day = progress.course, progress.day
    answered_lately = any(day - answered < WEEK for answered, _kcal in course.check_ins)
    if answered_lately or subject.is_stale or not progress.is_running or is_paused(course, subject.who):
        return None
    # What the avatar has learned since already holds the activity that the plan added.
    ahead = part_of(course.regimen, slice(day, day + LOOK_AHEAD_DAYS))
    done = course.regimen.extra_activity_kcal[max(day - 3 * WEEK, 0) : day]
    ahead = replace(ahead, extra_activity_kcal=ahead.extra_activity_kcal - (done.mean() if day else 0.0))
    fastest = np.inf if course.is_supervised else safety.fastest_loss_kg_a_week(subject.avatar.trend_kg)
    so_far = sum(kcal for _day, kcal in course.check_ins)
    advice = advise(
        progress.lived, course.regimen.intake_kcal[:day], _needed(subject, progress, ahead), so_far, fastest
    )
    if advice.correction_kcal < 0 and not _may_cut(subject, progress, ahead, advice.correction_kcal):
        return Advice(Verdict.NO_MORE_CUTS)
    return advice


def _needed(subject: Subject, progress: Progress, ahead: Regimen) -> float:
    """The change that restores the planned pace. It makes up for no lost ground, so a lapse is never punished."""
    tissue, days = progress.course.planned["tissue_kg"], len(ahead.intake_kcal)
    planned = tissue[progress.day + days] - tissue[progress.day]
    as_it_is, with_more = (
        float(np.diff(subject.avatar.simulate(corrected(ahead, kcal)).tissue_kg[[0, -1]])[0])
        for kcal in (0, PROBE_KCAL)
    )
    return PROBE_KCAL * (planned - as_it_is) / (with_more - as_it_is) if with_more > as_it_is else 0.0


def _may_cut(subject: Subject, progress: Progress, ahead: Regimen, correction_kcal: float) -> bool:
    """By the rules for a self-made plan, whoever made this one: no nutritionist has seen the cut."""
    rest = corrected(part_of(progress.course.regimen, slice(progress.day, None)), correction_kcal)
    if len(ahead.intake_kcal) < WEEK or round(rest.intake_kcal.min()) < subject.who.intake_floor_kcal:
        return False
    return not vet_regimen(subject, corrected(ahead, correction_kcal), Terms()).objection
