"""The seven obesity classes of the UCI survey: its columns, the paper's features, and the shipped classifier."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from screening.engine.questions import YES_NO, Array, Question

CLASSES = (
    "Insufficient_Weight",
    "Normal_Weight",
    "Overweight_Level_I",
    "Overweight_Level_II",
    "Obesity_Type_I",
    "Obesity_Type_II",
    "Obesity_Type_III",
)
# The WHO's cut-offs, with overweight split at 27 as the survey's real rows are.
CLASS_EDGES_BMI = (18.5, 25, 27, 30, 35, 40)
HOW_OFTEN = ("no", "sometimes", "frequently", "always")
HEIGHT = Question("Height", low=1.0, high=2.5)
COLUMNS = (
    Question("Gender", ("female", "male")),
    Question("Age", low=10, high=120),
    Question("Weight", low=20, high=400),
    Question("family_history_with_overweight", YES_NO),
    Question("FAVC", YES_NO),
    Question("FCVC", low=1, high=3),
    Question("NCP", low=1, high=4),
    Question("CAEC", HOW_OFTEN),
    Question("SMOKE", YES_NO),
    Question("CH2O", low=1, high=3),
    Question("SCC", YES_NO),
    Question("FAF", high=3),
    Question("TUE", high=2),
    Question("CALC", HOW_OFTEN),
    # In rising order of effort, as the paper recodes it.
    Question("MTRANS", ("automobile", "motorbike", "public_transportation", "walking", "bike")),
)
DATA = Path(__file__).parents[1] / "data"
ROWS_AT_ONCE = 200


def class_of_bmi(bmi: float) -> str:
    return CLASSES[bisect_right(CLASS_EDGES_BMI, bmi)]


def features(codes: Mapping[str, Array], *, with_height: bool) -> dict[str, Array]:
    """The coded columns and the paper's equations 2 to 4, with screen time scaled to activity's range of 0 to 3."""
    screen_time = 1.5 * codes["TUE"]
    found = {column.key: codes[column.key] for column in COLUMNS} | {
        "meal_habits": codes["FCVC"] * codes["NCP"],
        "activity_balance": codes["FAF"] - screen_time,
        "tech_usage": screen_time / codes["Age"],
    }
    if with_height:
        found |= {"Height": codes["Height"], "BMI": codes["Weight"] / codes["Height"] ** 2}
    return found


@dataclass(frozen=True)
class BoostedTrees:
    """Every tree's nodes in one set of arrays. The trees take the classes in turn, and a leaf leads to itself."""

    roots: NDArray[np.int32]
    column: NDArray[np.int32]
    threshold: Array
    # For each node, where a value at most the threshold goes, then where a greater one does.
    children: NDArray[np.int32]
    value: NDArray[np.float32]

    @staticmethod
    def path(*, with_height: bool) -> Path:
        return DATA / ("classes_with_height.npz" if with_height else "classes.npz")

    def _sums(self, rows: Array) -> Any:
        nodes = np.tile(self.roots, (len(rows), 1))
        while True:
            greater = np.take_along_axis(rows, self.column[nodes], axis=1) > self.threshold[nodes]
            nodes, before = self.children.take(2 * nodes + greater), nodes
            if np.array_equal(nodes, before):
                return self.value[nodes].reshape(len(rows), -1, len(CLASSES)).sum(axis=1, dtype=float)

    def predict_proba(self, rows: Array) -> Array:
        sums = np.vstack([self._sums(rows[at : at + ROWS_AT_ONCE]) for at in range(0, len(rows), ROWS_AT_ONCE)])
        odds = np.exp(sums - sums.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


def class_chances(codes: Mapping[str, Array]) -> Array:
    """Each row's chance of each class. A row whose height is NaN gets the model that needs none."""
    chances = np.empty((len(codes["Height"]), len(CLASSES)))
    for with_height in (False, True):
        rows = np.isfinite(codes["Height"]) == with_height
        if rows.any():
            with np.load(BoostedTrees.path(with_height=with_height), allow_pickle=False) as arrays:
                trees = BoostedTrees(**arrays)
            inputs = np.column_stack(list(features(codes, with_height=with_height).values()))
            chances[rows] = trees.predict_proba(inputs[rows])
    return chances
