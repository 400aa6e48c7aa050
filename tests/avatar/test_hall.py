import numpy as np
import pytest

from avatar.engine import hall, physiology
from avatar.engine.body import Body
from avatar.engine.checks import check
from avatar.engine.simulated import Habits, simulate_person

MAN, WOMAN = (Body("male", 36, 173), 76, 1.5), (Body("female", 21, 164), 58, 1.7)


@pytest.mark.parametrize(
    ("who", "intake_kcal", "days", "expected_kg"),
    [
        (MAN, 2503, 365, 76),
        (MAN, 2287, 365, 70),
        (MAN, 2360, 3650, 70),
        (WOMAN, 2278, 365, 58),
        (WOMAN, 2159, 365, 55),
        (WOMAN, 2187, 3650, 55),
    ],
)
def test_it_gives_the_body_weight_planners_answers(who, intake_kcal, days, expected_kg):
    body, weight_kg, pal = who
    base = hall.Baseline.of(body, weight_kg, pal * body.resting_kcal(weight_kg))
    course = hall.simulate(base, np.full(days, float(intake_kcal)), np.full(days, np.nan), np.zeros(days))
    assert course.weight_kg[-1] == pytest.approx(expected_kg, abs=0.15)


def test_physiology_is_anchored_on_the_records_and_not_the_formula():
    habits = Habits(Body("female", 40, 165), 70, expenditure_kcal=2900, surplus_kcal=0, under_reporting=0)
    person = simulate_person(3, 60, habits)
    fitted = physiology.fit(person.body, person.series)
    assert person.body.formula_kcal(70) < 2300
    assert fitted.expenditure_kcal == pytest.approx(person.expenditure_kcal[-1], abs=200)
    assert check(fitted).passed
