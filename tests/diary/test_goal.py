import re
from datetime import timedelta

import pytest

from armonia.accounts.models import HealthNote
from armonia.diary import by_hand, goals
from armonia.diary.models import Goal
from tests.diary.pages import DAY, day_text, send, text_of


def test_a_new_goal_leaves_earlier_days_theirs(owner_client, person):
    by_hand.weigh_in(person, DAY, 70)
    Goal.objects.create(person=person, start_date=DAY, energy_kcal=2100)
    send(owner_client, person, "goal", energy_kcal=1800)
    assert "1,800 kcal" in day_text(owner_client, person, person.today())
    assert "2,100 kcal" in day_text(owner_client, person, person.today() - timedelta(days=1))
    send(owner_client, person, "goal", energy_kcal="")
    assert goals.goal_on(person, person.today()) is None


@pytest.mark.parametrize(
    ("weight_kg", "condition", "kcal", "reason"),
    [
        (70, None, 1100, "Under 1,200 kcal"),
        (70, None, 1250, "Losing more than 0.7 kg"),
        (51, None, 1600, "does not plan a loss to below"),
        (70, "pregnant", 1800, "growing body"),
        (70, "kidney_disease", 1800, "from a nutritionist"),
    ],
)
def test_an_unsafe_goal_is_refused_with_the_nearest_safe_one(owner_client, person, weight_kg, condition, kcal, reason):
    by_hand.weigh_in(person, DAY, weight_kg)
    if condition:
        HealthNote.objects.create(person=person, start_date=DAY, condition=condition)
    text = text_of(send(owner_client, person, "goal", energy_kcal=kcal))
    assert reason in text
    assert not Goal.objects.exists()
    nearest = int(re.search(r"nearest safe goal is ([\d,]+)", text)[1].replace(",", ""))
    assert send(owner_client, person, "goal", energy_kcal=nearest - 10).status_code == 200
    assert send(owner_client, person, "goal", energy_kcal=nearest).status_code == 302


def test_too_little_protein_is_refused(owner_client, person):
    by_hand.weigh_in(person, DAY, 70)
    assert "at least 84 g" in text_of(send(owner_client, person, "goal", energy_kcal=1800, protein_g=40))


def test_a_new_health_note_pauses_a_goal_that_it_rules_out(owner_client, person):
    by_hand.weigh_in(person, DAY, 70)
    send(owner_client, person, "goal", energy_kcal=1800)
    HealthNote.objects.create(person=person, start_date=person.today(), condition="breastfeeding")
    text = day_text(owner_client, person, person.today())
    assert "goal is paused" in text
    assert "1,800" not in text
