"""The stored day table: the one function that writes it, and the ways to read it."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import F
from pymongo import ASCENDING, DESCENDING

from armonia.accounts.models import Person
from armonia.database import mongo, transactional
from armonia.diary import models
from armonia.diary.engine.days import Day, build_days
from armonia.diary.engine.doubts import REACH
from armonia.diary.engine.series import Series
from armonia.diary.records import stored_records

WEIGHED: tuple[Any, ...] = (models.WeighIn, models.Day)


def _read(
    person: Person, start: date = date.min, end: date = date.max, *, order: int = ASCENDING, limit: int = 0, **more: Any
) -> list[Day]:
    """Past the ORM, which sorts without the index and converts slowly. Dates and times are stored as datetimes."""
    span = {"$gte": datetime.combine(start, time()), "$lt": datetime.combine(end, time())}
    rows = mongo.get_collection(models.Day._meta.db_table).find(
        {"person_id": person.pk, "date": span, **more},
        {"_id": 0, "person_id": 0},
        sort=[("date", order)],
        limit=limit,
        session=mongo.session,
    )
    return [
        Day(**row | {"date": row["date"].date(), "weight_time": row["weight_time"] and row["weight_time"].time()})
        for row in rows
    ]


def _last_believed(person: Person, before: date) -> Day | None:
    return next(iter(_read(person, end=before, order=DESCENDING, limit=1, weight_kg={"$gt": 0}, weight_doubt="")), None)


def _was_never_weighed(person: Person) -> bool:
    """The table still holds a weigh-in that has only just been deleted."""
    return not any(model.objects.filter(person=person, weight_kg__gt=0).exists() for model in WEIGHED)


@transactional
def rebuild(person: Person, since: date | None = None) -> None:
    """Derive the table again after a change to the records from `since` on, and raise the data revision.

    Call it in the transaction that made the change. Writing the person makes two such transactions collide, so
    neither derives the table without the other's records.
    """
    Person.objects.filter(pk=person.pk).update(data_revision=F("data_revision") + 1)
    person.refresh_from_db()
    first, earlier = date.min, None
    if since and not person.days_are_stale:
        earlier = _last_believed(person, since - 3 * REACH)
    # The first weight reaches back to every day before it, so only a change well after it, or with none, is local.
    is_local = bool(earlier) or (not person.days_are_stale and _was_never_weighed(person))
    if since and is_local:
        first = since - REACH
    # A row reads rows up to one REACH back, whose doubts read one more.
    records = stored_records(person, first - 2 * REACH if first > date.min else date.min)
    built = build_days(records, person.profile, person.source_order, earlier.weight_kg if earlier else None)
    fresh = {day.date: day for day in built if day.date >= first}
    stored = {row.date: row for row in _read(person, first)}
    if outdated := [day for day, row in stored.items() if fresh.get(day) != row]:
        models.Day.objects.filter(person=person, date__in=outdated).delete()
    changed = [row for day, row in fresh.items() if stored.get(day) != row]
    models.Day.objects.bulk_create(models.Day(person=person, **vars(row)) for row in changed)
    if person.days_are_stale:
        person.days_are_stale = False
        person.save(update_fields=["days_are_stale"])


def freshen(person: Person) -> None:
    """Derive the table again if the profile has changed since it was last derived."""
    if person.days_are_stale:
        rebuild(person)


def days(person: Person, start: date = date.min, end: date = date.max) -> list[Day]:
    """The rows from `start` up to, but not on, `end`. A day with no record has none."""
    freshen(person)
    return _read(person, start, end)


def series(person: Person, start: date, end: date) -> Series:
    """What models may believe, from `start` up to, but not on, `end`."""
    return Series.from_days(days(person, start, end), start, end, person.today())


def recorded_span(person: Person) -> tuple[date, date] | None:
    """The first and the last day that have a record."""
    first, last = (_read(person, order=order, limit=1) for order in (ASCENDING, DESCENDING))
    return (first[0].date, last[0].date) if first and last else None


def latest_weight(person: Person, day: date) -> tuple[date, float] | None:
    """The last believed weight on or before a day, with its date."""
    row = _last_believed(person, day + timedelta(days=1))
    return (row.date, row.weight_kg) if row and row.weight_kg else None


def questioned_weight(person: Person, day: date) -> tuple[date, float] | None:
    """The last weight on or before a day, if it is doubted for being far from the others."""
    rows = _read(person, end=day + timedelta(days=1), order=DESCENDING, limit=1, weight_kg={"$gt": 0})
    return next(((row.date, row.weight_kg) for row in rows if row.weight_kg and row.weight_doubt == "jump"), None)


def cautious_weight_kg(person: Person, day: date) -> float | None:
    """For a safety rule: the last believed weight, or a later and lower one that is still in doubt."""
    return min(
        (found[1] for found in (latest_weight(person, day), questioned_weight(person, day)) if found), default=None
    )
