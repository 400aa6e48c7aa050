"""Every food that one person can use, whatever its source: finding by reference, by barcode and by name."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bson import ObjectId
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from armonia.accounts.models import Person
from armonia.errors import Refusal
from armonia.foods.engine.catalogue import built_in
from armonia.foods.engine.food import Facts, Food
from armonia.foods.engine.index import Index
from armonia.foods.engine.phrases import MOST_PHRASES, Phrase, phrases
from armonia.foods.engine.search import Hit, built_in_index, search
from armonia.foods.models import Favourite, OwnFood, Product, Table, TableFood

# Words are one food where they make up this much of its name.
ONE_FOOD_COVERAGE = 0.75

_building = threading.Lock()


def _table_foods(refs: list[str]) -> list[Food]:
    tables = {table.load: table for table in Table.objects.all()}
    return [row.food(tables[row.load]) for row in TableFood.objects.filter(ref__in=refs) if row.load in tables]


def foods_by_ref(person: Person, refs: Iterable[str]) -> dict[str, Food]:
    """Those of `refs` that exist and are not someone else's own."""
    ids = defaultdict(list)
    found = []
    for ref in refs:
        source, _colon, food_id = ref.partition(":")
        if ref in built_in():
            found.append(built_in()[ref])
        elif source in ("own", "recipe") and ObjectId.is_valid(food_id):
            ids["own"].append(food_id)
        else:
            ids["off" if source == "off" else "table"].append(food_id if source == "off" else ref)
    if ids["own"]:
        found += [row.food() for row in OwnFood.objects.filter(person=person, pk__in=ids["own"])]
    if ids["off"]:
        found += [row.food() for row in Product.objects.filter(pk__in=ids["off"])]
    if ids["table"]:
        found += _table_foods(ids["table"])
    return {food.ref: food for food in found}


def food_by_ref(person: Person, ref: str) -> Food:
    if food := foods_by_ref(person, [ref]).get(ref):
        return food
    raise Refusal(_("That food no longer exists."))


def food_by_barcode(person: Person, barcode: str) -> Food | None:
    """Without asking Open Food Facts. The person's own label wins, so they can correct a product."""
    row = OwnFood.objects.filter(person=person, barcode=barcode).last() or Product.objects.filter(pk=barcode).first()
    return row.food() if row else None


def favourites(person: Person) -> list[str]:
    return list(Favourite.objects.filter(person=person).order_by("pk").values_list("food_ref", flat=True))


@lru_cache(maxsize=1)
def _tables_index(loads: tuple[ObjectId, ...]) -> Index:
    rows = TableFood.objects.filter(load__in=loads).values_list("ref", "name", "commonness")
    return Index(Food(ref, name, Facts(), commonness=commonness) for ref, name, commonness in rows.iterator())


def shared_indexes() -> list[Index]:
    """Each process builds them once, and the second again when the tables change."""
    loads = tuple(sorted(Table.objects.values_list("load", flat=True)))
    with _building:
        return [built_in_index(), *([_tables_index(loads)] if loads else [])]


@dataclass(frozen=True)
class Match:
    """`is_exact` is false where even the first food lacks a typed word."""

    phrase: Phrase
    foods: list[Food]
    is_exact: bool


@dataclass(frozen=True)
class Library:
    """`habits` weighs, from 0 to 1, the foods that the person logs. Only those of Open Food Facts are searched."""

    person: Person
    habits: Mapping[str, float]

    @cached_property
    def _indexes(self) -> list[Index]:
        own = [row.food() for row in OwnFood.objects.filter(person=self.person)]
        products = foods_by_ref(self.person, [ref for ref in self.habits if ref.startswith("off:")])
        return [*shared_indexes(), Index([*own, *products.values()])]

    def _hits(self, query: str, limit: int) -> list[Hit]:
        return search(query, self._indexes, self.habits, limit, get_language() or "")

    def match(self, typed: Phrase, limit: int = 10) -> Match:
        hits = self._hits(typed.text, limit)
        foods = foods_by_ref(self.person, [hit.ref for hit in hits])
        return Match(typed, [foods[hit.ref] for hit in hits if hit.ref in foods], bool(hits) and hits[0].is_complete)

    def phrases(self, line: str) -> list[Phrase]:
        def is_one_food(text: str) -> bool:
            return any(hit.is_complete and hit.coverage >= ONE_FOOD_COVERAGE for hit in self._hits(text, 3))

        found = phrases(line, is_one_food, get_language() or "")
        if len(found) > MOST_PHRASES:
            raise Refusal(_("Type at most %(count)d foods at a time.") % {"count": MOST_PHRASES})
        return found
