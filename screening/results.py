"""Screening one person: who may be screened, what is known already, and keeping the result."""

from dataclasses import asdict
from datetime import timedelta
from statistics import mean
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armonia.accounts.access import Access
from armonia.accounts.choices import Need
from armonia.accounts.models import Person
from armonia.accounts.safety import circumstances
from armonia.diary import table
from screening import versions
from screening.engine.habits import next_steps
from screening.engine.questions import BY_KEY
from screening.engine.risk import OBESITY_BMI
from screening.models import Result
from screening.reading import Reading

RECENT = timedelta(days=60)
FEWEST_NIGHTS = 3


def objection(person: Person) -> str | None:
    if circumstances(person, person.today()).is_growing:
        return _("Screening is for adults who are not pregnant: BMI classes do not apply to a growing body.")
    return None


def kept(person: Person) -> QuerySet[Result]:
    return Result.objects.filter(person=person).order_by("-created_at")


def from_diary(access: Access) -> dict[str, float]:
    """What the recent record answers, as far as this user may see it."""
    today, known = access.person.today(), {}
    days = table.days(access.person, today - RECENT, today + timedelta(days=1))
    if Need.BODY in access.allowed:
        weights = [day.weight_kg for day in days if day.weight_kg and not day.weight_doubt]
        waists = [day.waist_cm for day in days if day.waist_cm]
        known = {name: values[-1] for name, values in (("weight_kg", weights), ("waist_cm", waists)) if values}
    hours = [day.sleep_minutes / 60 for day in days if day.sleep_minutes and day.date.weekday() < 5]
    nights = [night for night in hours if BY_KEY["sleep_hours"].low <= night <= BY_KEY["sleep_hours"].high]
    if Need.DIARY in access.allowed and len(nights) >= FEWEST_NIGHTS:
        known["sleep_hours"] = round(mean(nights), 1)
    return known


def screen(person: Person, given: dict[str, Any], weight_kg: float | None, waist_cm: float | None) -> Result:
    today = person.today()
    answers: dict[str, Any] = given | {"age": int(person.profile.age_on(today)), "sex": person.sex}
    number, model = versions.active_model()
    risk = model.assess(answers)
    return Result.objects.create(
        person=person,
        date=today,
        answers=answers,
        height_cm=person.height_cm,
        weight_kg=weight_kg,
        waist_cm=waist_cm,
        risk=asdict(risk),
        steps=[asdict(step) for step in next_steps(model, answers, risk.drivers)],
        basis={key: model.card[key] for key in ("population", "rows_learned")}
        | {"version": number, "auc": model.card["scores"][str(OBESITY_BMI)]["auc"]},
    )


def latest_in_words(access: Access) -> list[str]:
    """The latest result as plain paragraphs. Empty if there is none, or if this user may not be shown it."""
    if access.gentle or Need.SCREENING not in access.allowed or objection(access.person):
        return []
    result = kept(access.person).first()
    return Reading(result).paragraphs() if result else []
