from dataclasses import replace
from datetime import timedelta

from armonia.diary.writes import add_records
from avatar.engine.body import Body
from avatar.engine.simulated import Habits, simulate_person


def record(person, days, habits=None, seed=1):
    """Store a simulated record that ends yesterday."""
    habits = replace(habits or Habits(), body=Body(person.sex, 35, person.height_cm))
    simulated = simulate_person(seed, days, habits, person.today() - timedelta(days=days))
    add_records(person, simulated.records)
    return simulated
