"""Changes to a person's records. Each derives the day table again in the same transaction."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from bson import ObjectId

from armonia.accounts.models import Person
from armonia.database import transactional
from armonia.diary import models, table
from armonia.diary.engine.records import Record
from armonia.diary.records import MODELS, unsaved


@transactional
def add_records(person: Person, records: Sequence[Record], batch: ObjectId | None = None) -> None:
    by_kind = defaultdict(list)
    for record in records:
        by_kind[type(record)].append(unsaved(person, record, batch=batch))
    for kind, rows in by_kind.items():
        MODELS[kind].objects.bulk_create(rows)
    if records:
        table.rebuild(person, min(record.date for record in records))


@transactional
def mark_day(person: Person, day: date, **marks: Any) -> None:
    """Set any of a day's `diary`, `weight_confirmed` and `events`, and leave the others as they are."""
    if not models.Mark.objects.filter(person=person, date=day).update(**marks):
        models.Mark.objects.create(person=person, date=day, **marks)
    table.rebuild(person, day)
