"""How often search puts a right food in its top three, and how long it takes.

python -m benchmarks.food_search [--tuning]

food_queries.csv holds 200 model-labelled queries, each with a pattern that USDA's description of a right food
matches. `--tuning` lists the misses of the half that may be tuned on, and leaves the other half unseen.
"""

import csv
import random
import re
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from armonia.foods.engine.catalogue import built_in, catalogue
from armonia.foods.engine.food import EVERYDAY, SURVEYED, Food
from armonia.foods.engine.index import Index
from armonia.foods.engine.names import readable
from armonia.foods.engine.search import built_in_index, search


def queries(half: str) -> dict[str, str]:
    with Path(__file__).with_name("food_queries.csv").open(encoding="utf-8", newline="") as lines:
        return {row["query"]: row["accepted"] for row in csv.DictReader(lines) if row["half"] == half}


def misses(labelled: dict[str, str], index: Index, top: int) -> dict[str, list[str]]:
    missed = {}
    for query, accepted in labelled.items():
        foods = [built_in()[hit.ref] for hit in search(query, [index])[:top]]
        if not any(re.search(accepted, food.description or food.name) for food in foods):
            missed[query] = [food.name for food in foods]
    return missed


def without_everyday_list() -> Index:
    def plain(food: Food) -> Food:
        common = SURVEYED if food.commonness >= EVERYDAY else food.commonness
        return replace(food, name=readable(food.description), aliases=(), commonness=common)

    return Index(map(plain, catalogue().values()))


def simulated_tables() -> Index:
    """Nine more copies of the catalogue, each food under one of 20,000 made-up brands."""
    draw = random.Random(0)
    brands = ["".join(draw.choices("aeioubcdfgklmnprst", k=draw.randint(5, 9))) for _ in range(20_000)]
    return Index(
        replace(food, ref=f"table:{copy}-{food.ref}", name=f"{food.name}, {draw.choice(brands)}", aliases=())
        for copy in range(9)
        for food in catalogue().values()
    )


def p95_ms(typed: list[str], indexes: list[Index]) -> float:
    times = []
    for query in typed:
        start = time.process_time()
        search(query, indexes)
        times.append(time.process_time() - start)
    return 1000 * float(np.percentile(times, 95))


def main() -> None:
    if "--tuning" in sys.argv:
        for query, names in misses(queries("tuning"), built_in_index(), 3).items():
            print(query, names)
        return
    for name, index in (("as shipped", built_in_index()), ("without the everyday list", without_everyday_list())):
        for half in ("tuning", "held_out"):
            labelled = queries(half)
            first, three = (len(labelled) - len(misses(labelled, index, top)) for top in (1, 3))
            print(f"{name}, {half}: first {first}, top three {three}, of {len(labelled)}")
    keystrokes = [query[:end] for query in queries("held_out") for end in range(1, len(query) + 1)]
    small, large = (p95_ms(keystrokes, [built_in_index(), *more]) for more in ([], [simulated_tables()]))
    print(f"p95 CPU time a keystroke: {small:.1f} ms; on ten times the foods {large:.1f} ms ({large / small:.1f}x)")


if __name__ == "__main__":
    main()
