"""A sum of decision trees as plain arrays, one row a leaf, with exact SHAP values.

A skipped answer goes down both branches in the training rows' proportions. That is TreeSHAP's own meaning of an absent
feature (Lundberg et al. 2020), so a skipped question is credited with nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from screening.engine.questions import Array

# For each column tested on the way to a leaf: above `low`, at most `high`, and the share of rows that went that way.
Route = dict[int, tuple[float, float, float]]
ANYWHERE = (-np.inf, np.inf, 1.0)


def _routes(tree: Any, node: int, route: Route) -> Iterator[tuple[float, Route]]:
    left, right = tree.children_left[node], tree.children_right[node]
    if left < 0:
        yield tree.value[node, 0, -1], route
        return
    column, cut, rows = tree.feature[node], tree.threshold[node], tree.weighted_n_node_samples
    low, high, share = route.get(column, ANYWHERE)
    yield from _routes(tree, left, route | {column: (low, cut, share * rows[left] / rows[node])})
    yield from _routes(tree, right, route | {column: (cut, high, share * rows[right] / rows[node])})


@dataclass(frozen=True)
class Leaves:
    value: Array
    # These four have a row for each step of a route, and a column for each leaf.
    column: NDArray[np.int16]
    low: NDArray[np.float32]
    high: NDArray[np.float32]
    share: NDArray[np.float32]

    @classmethod
    def of(cls, trees: Sequence[Any], weight: float, offset: float = 0.0) -> "Leaves":
        """`offset` plus `weight` times the sum of fitted scikit-learn trees."""
        leaves = [(weight * value, route) for tree in trees for value, route in _routes(tree.tree_, 0, {})]
        leaves.append((offset, {}))
        depth = max(1, *(len(route) for _, route in leaves))
        steps = np.array(
            [
                [(column, *bounds) for column, bounds in route.items()] + [(0, *ANYWHERE)] * (depth - len(route))
                for _, route in leaves
            ]
        )
        column, low, high, share = np.ascontiguousarray(steps.T, dtype=np.float32)
        return cls(np.array([value for value, _ in leaves]), column.astype(np.int16), low, high, share)

    def _passed(self, row: Array) -> NDArray[np.float32]:
        asked = row.astype(np.float32).take(self.column)
        return np.where(np.isnan(asked), self.share, (asked > self.low) & (asked <= self.high))

    def predict(self, rows: Array) -> Array:
        return np.array([self._passed(row).prod(axis=0, dtype=float) @ self.value for row in rows])

    def shap(self, row: Array) -> Array:
        """A leaf is a product of its steps, so its Shapley values are a polynomial's integral (Owen 1972).

        Gauss-Legendre quadrature with this many points is exact for it.
        """
        gain = self._passed(row).astype(float) - self.share
        points, weights = np.polynomial.legendre.leggauss(len(self.column) // 2 + 1)
        others = np.zeros_like(gain)
        for point, weight in zip((points + 1) / 2, weights / 2, strict=True):
            factors = self.share + point * gain
            others += weight * factors.prod(axis=0) / factors
        parts = (self.value * gain * others).ravel()
        return np.bincount(self.column.ravel(), parts, minlength=len(row)).astype(float)
