"""Between stored records and the engine's plain ones."""

from dataclasses import fields
from datetime import date
from typing import Any

from armonia.accounts.models import Person
from armonia.diary import models
from armonia.diary.engine import records

MODELS: dict[type[records.Record], Any] = {
    records.Entry: models.Entry,
    records.WeighIn: models.WeighIn,
    records.Activity: models.Activity,
    records.Workout: models.Workout,
    records.Sleep: models.Sleep,
    records.Measurement: models.Measurement,
    records.Mark: models.Mark,
}


def stored_records(person: Person, start: date = date.min, end: date = date.max) -> list[records.Record]:
    """From `start` up to, but not on, `end`."""
    return [
        kind(**row)
        for kind, model in MODELS.items()
        for row in model.objects.filter(person=person, date__gte=start, date__lt=end).values(
            *(field.name for field in fields(kind))
        )
    ]


def unsaved(person: Person, record: records.Record, **extra: Any) -> models.Record:
    return MODELS[type(record)](person=person, **vars(record), **extra)
