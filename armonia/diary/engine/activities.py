"""Activities and their METs, from the 2024 Adult Compendium of Physical Activities (Herrmann et al.)."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Exercise:
    code: str
    met: float
    name: str
    category: str


@cache
def exercises() -> Mapping[str, Exercise]:
    with (Path(__file__).parents[1] / "data" / "met.csv").open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines))
    return {row["code"]: Exercise(row["code"], float(row["met"]), row["name"], row["category"]) for row in rows}
