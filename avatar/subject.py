"""What the models read of a person."""

from datetime import date, timedelta

import numpy as np

from armonia.accounts.models import Person
from armonia.accounts.safety import Circumstances
from armonia.diary import table
from armonia.diary.engine.series import FOOD, Series
from avatar.engine.body import Body
from avatar.engine.walk import MEMORY_DAYS, remembered


def body_of(who: Circumstances) -> Body:
    return Body(who.sex, who.age, who.height_cm, who.activity_level, who.maternity)


def series_of(person: Person, morning: date) -> Series | None:
    """The year up to the last weigh-in, and the days from there to that morning. None without a weigh-in."""
    if (latest := table.latest_weight(person, morning)) is None:
        return None
    series = remembered(table.series(person, latest[0] - timedelta(days=MEMORY_DAYS), morning + timedelta(days=1)))
    for name in (*FOOD, "active_kcal", "steps"):
        getattr(series, name)[-1] = np.nan
    return series
