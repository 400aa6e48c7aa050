"""The fuzzy genetic algorithm that chooses an architecture. Fuzzy rules set each generation's rates."""

from collections.abc import Callable, Sequence

import numpy as np

from nutrients.engine.needs import Trapezoid

MOST_LAYERS, MOST_UNITS = 3, 12
# The widths of the encoder's hidden layers, which the decoder mirrors.
Widths = tuple[int, ...]

ALIKE, VARIED = Trapezoid(0, 0, 0.3, 0.8), Trapezoid(0.3, 0.8, 1, 1)
IMPROVING, STUCK = Trapezoid(0, 0, 0, 3), Trapezoid(0, 3, np.inf, np.inf)
# The share of different genomes, the generations without a gain, and then the chances of crossover and mutation.
RULES = (
    (VARIED, IMPROVING, (0.9, 0.1)),
    (VARIED, STUCK, (0.7, 0.3)),
    (ALIKE, IMPROVING, (0.6, 0.4)),
    (ALIKE, STUCK, (0.4, 0.7)),
)


def rates(diversity: float, stalled: int) -> tuple[float, float]:
    """Zero-order Sugeno inference over `RULES`."""
    strengths = [min(first.membership(diversity), second.membership(stalled)) for first, second, _ in RULES]
    crossover, mutation = np.average([outcome for *_, outcome in RULES], axis=0, weights=strengths)
    return float(crossover), float(mutation)


def _width(random: np.random.Generator) -> int:
    return int(random.integers(2, MOST_UNITS + 1))


def _mutated(random: np.random.Generator, widths: Widths, chance: float) -> Widths:
    widths = tuple(_width(random) if random.random() < chance else width for width in widths)
    if random.random() >= chance:
        return widths
    grows = len(widths) == 1 or (len(widths) < MOST_LAYERS and random.random() < 0.5)
    return (*widths, _width(random)) if grows else widths[:-1]


def _child(random: np.random.Generator, ranked: Sequence[Widths], crossover: float, mutation: float) -> Widths:
    mother, father = (ranked[random.integers(len(ranked), size=2).min()] for _ in range(2))
    if random.random() < crossover:
        cut = int(random.integers(1, len(mother) + 1))
        mother = mother[:cut] + father[cut:]
    return _mutated(random, mother, mutation)


def evolve(costs: Callable[[list[Widths]], Sequence[float]], size: int, generations: int, seed: int) -> Widths:
    """The genome of least cost. Each is costed once, and the best so far always survives."""
    random = np.random.default_rng(seed)
    population = [tuple(_width(random) for _ in range(random.integers(1, MOST_LAYERS + 1))) for _ in range(size)]
    known: dict[Widths, float] = {}
    best, stalled = population[0], 0
    for _ in range(generations):
        if fresh := sorted(set(population) - known.keys()):
            known |= zip(fresh, costs(fresh), strict=True)
        ranked = sorted(population, key=known.__getitem__)
        best, stalled = ranked[0], stalled + 1 if ranked[0] == best else 0
        chances = rates(len(set(population)) / size, stalled)
        population = [best, *(_child(random, ranked, *chances) for _ in range(size - 1))]
    return best
