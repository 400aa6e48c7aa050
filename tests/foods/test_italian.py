from pathlib import Path

import pytest

from armonia.foods.engine import italian
from armonia.foods.engine.food import Facts, Food
from armonia.foods.engine.index import Index
from armonia.foods.engine.phrases import Phrase, phrases
from armonia.foods.engine.search import built_in_index, search


def first(query, language="it", own=()):
    return search(query, [built_in_index(), Index(own)], language=language)[0]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("latte", "Milk, whole"),
        ("pane", "Bread, white"),
        ("petto di pollo", "Chicken breast, roasted, meat only"),
        ("olio d’oliva", "Olive oil"),
        ("peperoni", "Bell pepper, red, raw"),
        ("prosciutto crudo", "Ham, dry-cured (country-style)"),
        ("pasta al pesto", "Pasta with pesto"),
        ("tè verde", "Tea, green, brewed"),
        ("zucchin", "Zucchini (courgette), raw"),
        ("pomodri", "Tomato, raw"),
        ("brown rice", "Rice, brown, cooked"),
    ],
)
def test_italian_words_find_their_food(query, name):
    assert first(query).name == name


def test_english_keeps_its_own_meanings():
    assert [first(query, "en").name for query in ("latte", "peperoni")] == ["Latte, whole milk", "Pepperoni"]


def test_a_food_with_an_italian_name_is_still_found():
    assert first("pane della nonna", own=[Food("own:1", "Pane della nonna", Facts())]).ref == "own:1"


def test_every_listed_term_finds_a_food_with_all_its_words():
    lines = (Path(italian.__file__).parents[1] / "data" / "synonyms_it.txt").read_text(encoding="utf-8").splitlines()
    terms = [term for line in lines for term in line.partition("=")[0].split("|")]
    assert [term for term in terms if not first(term).is_complete] == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Un etto e mezzo di pasta con un cucchiaio d'olio", [("pasta cruda", 150, "g"), ("olio", 1, "tbsp")]),
        ("una mela e mezza", [("mela", 1.5, "")]),
        ("una mela e mezza pera", [("mela", 1, ""), ("pera", 0.5, "")]),
        ("un'arancia, due fette di pane", [("arancia", 1, ""), ("pane", 2, "slice")]),
        ("3 fette biscottate", [("fette biscottate", 3, "")]),
        ("2 petti di pollo", [("petti di pollo", 2, "")]),
        ("riso 72,5 grammi", [("riso", 72.5, "g")]),
        ("1,250 kg di patate", [("patate", 1250, "g")]),
        ("1.800 kcal", [("", 1800, "kcal")]),
        ("un po' di pane", [("pane", None, "")]),
    ],
)
def test_amounts_are_read_in_italian(line, expected):
    assert phrases(line, lambda text: False, "it") == [Phrase(*each) for each in expected]
