import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from armonia.diary import entries
from armonia.diary.models import Entry
from armonia.errors import Refusal
from armonia.foods import open_food_facts
from armonia.foods.engine.barcodes import canonical
from armonia.foods.engine.products import product_food
from armonia.foods.models import Product
from tests.diary.pages import DAY, day_text, find, send, text_of
from tests.fixtures.people import client_of
from tests.foods.replay import BARCODE, UNKNOWN_BARCODE, barcode_picture


def look_up(client, person, asked):
    return text_of(send(client, person, "look_up", asked=asked))


def test_a_product_is_fetched_once_and_kept(owner_client, person, replay):
    for _ in range(2):
        text = look_up(owner_client, person, BARCODE)
        assert "Oat crunch, Example Mill 1 × serving, 30 g · 120 kcal · Open Food Facts" in text
    assert "Oat crunch" in find(owner_client, person, BARCODE)
    assert len(replay.requests) == 1
    assert replay.requests[0][1].startswith("Armonia/")
    assert Product.objects.get().per_100g["sodium"] == 200


def test_a_product_joins_only_the_search_of_whoever_logged_it(owner_client, person, stranger, replay):
    look_up(owner_client, person, BARCODE)
    entries.log_food(person, person.today(), "snacks", f"off:{BARCODE}", 30)
    assert "Example Mill" in find(owner_client, person, "oat crunch")
    assert "Example Mill" not in find(client_of(stranger), stranger.person, "oat crunch")


def test_a_search_is_sent_only_when_asked_for_and_only_once(owner_client, person, replay):
    find(owner_client, person, "oat crunch")
    assert replay.requests == []
    for _ in range(2):
        text = look_up(owner_client, person, "oat crunch")
        assert "Example Mill" in text
        assert "Blank" not in text
    assert len(replay.requests) == 1


def test_the_real_answers_are_read(db, replay, shared):
    folder = shared / "data" / "foods"
    cocoa = json.loads((folder / "off_product-7622210288257.json").read_text())
    replay.answers["/api/v2/product/7622210288257.json"] = cocoa
    replay.answers["/cgi/search.pl"] = json.loads((folder / "off_brand-monoprix.json").read_text())
    facts = open_food_facts.fetch_product("7622210288257").per_100g
    assert (facts.energy_kcal, facts.nutrients["magnesium"], facts.nutrients["sodium"]) == (375, 156, 12)
    found = {food.name: food.per_100g.energy_kcal for food in open_food_facts.search_products("monoprix")}
    assert (len(found), found["Guacamole, Monoprix"]) == (18, 185)


def test_kilojoules_and_alcohol_by_volume_are_converted():
    wine = product_food(BARCODE, {"nutriments": {"energy_100g": "314", "alcohol_100g": 12, "fat_100g": ""}}).per_100g
    assert (round(wine.energy_kcal), wine.fat_g, wine.nutrients) == (75, None, {"alcohol": 9.468})


def test_an_unknown_barcode_leads_to_the_label_form(owner_client, person, replay):
    answer = send(owner_client, person, "look_up", asked=UNKNOWN_BARCODE)
    assert "does not know this barcode" in answer.text
    assert f"barcode={UNKNOWN_BARCODE}" in answer.text


@pytest.mark.parametrize(("status", "body"), [(429, None), (503, None), (200, b"<html>busy</html>")])
def test_after_a_failure_the_service_is_left_alone(owner_client, person, replay, status, body):
    replay.status, replay.body = status, body
    for _ in range(2):
        assert "is not answering" in look_up(owner_client, person, BARCODE)
    assert len(replay.requests) == 1
    assert not Product.objects.exists()


def test_a_slow_answer_is_given_up(owner_client, person, replay, monkeypatch):
    monkeypatch.setattr(open_food_facts, "PATIENCE_SECONDS", 0.2)
    replay.may_answer.clear()
    assert "is not answering" in look_up(owner_client, person, BARCODE)


def test_search_and_logging_go_on_while_a_lookup_hangs(owner_client, person, replay, monkeypatch):
    monkeypatch.setattr(open_food_facts, "PATIENCE_SECONDS", 120)
    replay.may_answer.clear()
    with ThreadPoolExecutor(1) as pool:
        hanging = pool.submit(open_food_facts.fetch_product, BARCODE)
        try:
            assert replay.asked.wait(60)
            assert "Banana, raw" in find(owner_client, person, "banana")
            send(owner_client, person, "log_food", meal="lunch", food="sr28:09040", amount=100, unit="g")
            assert "89 kcal" in day_text(owner_client, person, DAY)
            assert "under way" in look_up(owner_client, person, UNKNOWN_BARCODE)
            assert not hanging.done()
        finally:
            replay.may_answer.set()
    assert (len(replay.requests), Entry.objects.count()) == (1, 1)


def test_the_published_limit_is_kept(db, replay):
    for number in range(10):
        open_food_facts.search_products(f"oats {number}")
    with pytest.raises(Refusal, match="a few lookups a minute"):
        open_food_facts.search_products("one more")
    assert len(replay.requests) == 10


def test_nothing_is_asked_where_lookups_are_switched_off(owner_client, person):
    assert "does not use Open Food Facts" in look_up(owner_client, person, BARCODE)


def test_a_barcode_has_one_form_and_a_check_digit():
    assert canonical("0 36000 29145 2") == canonical("0036000291452") == "0036000291452"
    assert canonical("036000291453") is None


@pytest.mark.parametrize("degrees", [0, 45, 90, 155])
def test_a_photo_is_read_at_any_angle(owner_client, person, degrees):
    photo = io.BytesIO()
    barcode_picture(degrees).save(photo, "JPEG")
    photo.seek(0)
    answer = owner_client.post(reverse("foods:read_barcode", args=[person.pk]), {"picture": photo})
    assert answer.json() == {"barcode": BARCODE}


def test_a_file_that_is_no_photo_is_named_as_such(owner_client, person):
    answer = owner_client.post(reverse("foods:read_barcode", args=[person.pk]), {"picture": io.BytesIO(b"notes")})
    assert "JPEG" in answer.json()["problem"]
