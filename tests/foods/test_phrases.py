import pytest

from armonia.foods.engine.phrases import amount
from armonia.foods.engine.portions import usual_amount
from armonia.foods.library import Library


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 eggs, 150g rice and a banana", {"Egg": 100, "Rice": 150, "Banana": 118}),
        ("rice 1,5 kg; eggs x3\n½ avocado", {"Rice": 1500, "Egg": 150, "Avocado": 68}),
        ("rice, 150 g", {"Rice": 150}),
        ("rice, brown", {"Rice": 202}),
        ("200 rice + 25 almonds", {"Rice": 200, "Almonds": 30}),
        ("1 1/2 cups of rice with 4 oz salmon", {"Rice": 237, "Salmon": 113.4}),
        ("one and a half bananas", {"Banana": 177}),
        ("half a small banana", {"Banana": 50.5}),
        ("250ml 2% milk", {"Milk": 258}),
        ("2% milk", {"Milk": 244}),
        ("100 ml olive oil", {"Olive oil": 91.3}),
        ("macaroni and cheese and a glass of orange juice", {"Macaroni and cheese": 189, "Orange juice": 249}),
        ("2 tbsp half and half", {"Half and half (cream)": 30}),
        ("toast and butter", {"Toast": 26, "Butter": 5}),
        ("6 cherry tomatoes and two tomatoes", {"Tomato": 102 + 246}),
        ("an avocado", {"Avocado": 136}),
        ("7up", {"Lemon-lime soda": 369}),
    ],
)
def test_a_line_becomes_foods_and_grams(person, line, expected):
    library, grams = Library(person, {}), {}
    for typed in library.phrases(line):
        food = library.match(typed).foods[0]
        count, portion = amount(food, typed) or usual_amount(food)
        name = food.name.partition(",")[0]
        grams[name] = grams.get(name, 0) + count * portion.grams
    assert grams == pytest.approx(expected, rel=0.01)
