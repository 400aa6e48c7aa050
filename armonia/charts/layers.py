"""What a chart can hold. `x` is dates or numbers, and `colour` names a `--chart-*` of the theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from numpy.typing import ArrayLike

Positions = Sequence[date] | Sequence[float]


@dataclass(frozen=True)
class Line:
    label: object
    x: Positions
    y: ArrayLike
    colour: str = "weight"
    dashed: bool = False


@dataclass(frozen=True)
class Dots:
    label: object
    x: Positions
    y: ArrayLike
    colour: str = "reading"


@dataclass(frozen=True)
class Bars:
    """From zero, and one unit of `x` apart."""

    label: object
    x: Positions
    y: ArrayLike
    colour: str = "intake"


@dataclass(frozen=True)
class Band:
    label: object
    x: Positions
    low: ArrayLike
    high: ArrayLike
    colour: str = "weight"


@dataclass(frozen=True)
class Shade:
    """The chart's whole height, between the two values of `x`."""

    label: object
    x: Positions
    colour: str = "reading"


Layer = Line | Dots | Bars | Band | Shade
