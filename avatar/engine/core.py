"""The state-space core: a bank of Kalman filters, each with its own idea of how noisy this person is.

A reading is tissue + water + the person's multiples of the responses in `drivers` + noise. The state holds the
tissue that the responses do not explain, two drifts in expenditure, water, and those multiples.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

import numpy as np

from armonia.diary.engine.series import Floats
from avatar.engine.drivers import RESPONSES, TISSUE_RESPONSES, Drivers, built_kg, smooth
from avatar.engine.prior import NOISES, Prior

TISSUE, SLOW, FAST, WATER = range(4)
MOVING = 4
INDEX = {name: MOVING + position for position, name in enumerate(RESPONSES)}
SIZE = MOVING + len(RESPONSES)

FILTERS, EVENING_FILTERS, EVENING_SHARE = 32, 6, 0.08
SLOW_KEEP, FAST_KEEP = 1 - 1 / 365, 1 - 1 / 20
REFERENCE_KG = 80.0
# Student's t: the fewer the degrees of freedom, the less a stray reading moves the state.
DEGREES = 5.0
# Evidence for a filter is tempered, since none of them is the truth, and old evidence fades.
EVIDENCE_WEIGHT, EVIDENCE_KEEP = 0.5, 0.995
UNTRACKED_DRIFT_KCAL, UNLOGGED_WATER_KG, EVENT_WATER_KG = 250.0, 0.2, 0.4
FIRST_WATER_KG = 0.5
# Within these, more food can only mean more weight, and more activity less.
FLOORS = {"energy": 0.5, "gut": 0.0, "store": 0.0, "carb": 0.0, "activity": 0.0}


@dataclass(frozen=True)
class Bank:
    """A slot for each filter. Variances are those of one day."""

    reading: Floats
    water: Floats
    water_keep: Floats
    tissue: Floats
    slow: Floats
    fast: Floats
    unlogged: Floats
    lateness: Floats
    log_share: Floats


@cache
def _scatter() -> Floats:
    """A fixed Latin hypercube of normal scores, in mirrored pairs."""
    half, random = FILTERS // 2, np.random.RandomState(1)
    scores = np.array([NormalDist().inv_cdf((rank + 0.5) / half) for rank in range(half)])
    designs = [np.array([random.permutation(scores) for _ in NOISES]) for _ in range(20)]
    evenest = min(designs, key=lambda design: np.square(np.corrcoef(design)).sum())
    return np.stack([evenest, -evenest], axis=2).reshape(len(NOISES), FILTERS)


def bank_of(prior: Prior, weight_kg: float) -> Bank:
    noise = dict(
        zip(NOISES, np.exp(prior.log_noise_mean[:, None] + prior.log_noise_sd[:, None] * _scatter()), strict=True)
    )
    size, keep = weight_kg / REFERENCE_KG, np.exp(-1 / noise["water_days"])
    evening = np.arange(FILTERS) < EVENING_FILTERS
    shares = np.where(evening, EVENING_SHARE / EVENING_FILTERS, (1 - EVENING_SHARE) / (FILTERS - EVENING_FILTERS))
    return Bank(
        reading=(size * noise["reading_kg"]) ** 2,
        water=(size * noise["water_kg"]) ** 2 * (1 - keep**2),
        water_keep=keep,
        tissue=(size * noise["tissue_kg"]) ** 2,
        slow=(size * noise["slow_drift_kcal"]) ** 2 * (1 - SLOW_KEEP**2),
        fast=(size * noise["fast_drift_kcal"]) ** 2 * (1 - FAST_KEEP**2),
        unlogged=(size * noise["unlogged_kg"]) ** 2,
        lateness=evening * 1.0,
        log_share=np.log(shares),
    )


@dataclass(frozen=True)
class Belief:
    """Each filter's state after the reading of one day."""

    day: int
    mean: Floats
    covariance: Floats
    shares: Floats
    # The reading less what the bank expected, and the standard deviation that it expected of that.
    surprise_kg: float
    surprise_sd_kg: float

    def bounded(self) -> "Belief":
        """Conditioned on each multiple that is under its floor being at it."""
        mean, covariance = self.mean, self.covariance
        places, floors = [INDEX[name] for name in FLOORS], np.array(list(FLOORS.values()))
        filters = np.arange(len(mean))
        while (short := floors - mean[:, places]).max() > 1e-9:
            worst, gap = np.array(places)[short.argmax(axis=1)], short.max(axis=1)
            column = covariance[filters, worst]
            gain = (gap > 1e-9)[:, None] * column / np.maximum(column[filters, worst], 1e-12)[:, None]
            mean, covariance = mean + gain * gap[:, None], covariance - gain[:, :, None] * column[:, None, :]
        return replace(self, mean=mean)


def _loadings(bank: Bank, drivers: Drivers, days: slice) -> Floats:
    """By day, filter and state: what each state adds to that day's reading."""
    known, morning = drivers.lateness[days, None], drivers.morning[days, None]
    late = np.where(np.isnan(known), bank.lateness, known)[..., None]
    loadings = np.zeros((*late.shape[:2], SIZE))
    loadings[..., [TISSUE, WATER]] = 1.0
    loadings[..., MOVING:] = morning + late * (drivers.evening[days, None] - morning)
    return loadings


def _shocks(bank: Bank, drivers: Drivers, days: slice) -> Floats:
    """By day, filter and moving state: the variance that the day adds."""
    unlogged, tracked = 1 - drivers.logged[days, None], drivers.tracked[days, None]
    shocks = np.empty((len(tracked), len(bank.tissue), MOVING))
    shocks[..., TISSUE] = bank.tissue + unlogged * bank.unlogged * np.maximum(tracked, 0.25)
    shocks[..., SLOW] = bank.slow
    shocks[..., FAST] = bank.fast + (1 - tracked) * UNTRACKED_DRIFT_KCAL**2 * (1 - FAST_KEEP**2)
    shocks[..., WATER] = (
        bank.water + unlogged * UNLOGGED_WATER_KG**2 + drivers.has_event[days, None] * EVENT_WATER_KG**2
    )
    return shocks


def _first_state(prior: Prior, bank: Bank, drivers: Drivers) -> tuple[Floats, Floats]:
    mean, variance = np.zeros((2, len(bank.tissue), SIZE))
    mean[:, MOVING:], variance[:, MOVING:] = prior.response_mean, prior.response_sd**2
    variance[:, INDEX["expenditure"]] *= (drivers.base.weight_kg / REFERENCE_KG) ** 2
    variance[:, TISSUE] = (0.2 * drivers.base.weight_kg) ** 2
    variance[:, FAST] = bank.fast / (1 - FAST_KEEP**2)
    variance[:, WATER] = bank.water / (1 - bank.water_keep**2) + FIRST_WATER_KG**2
    return mean, variance[:, :, None] * np.eye(SIZE)


def _softmax(logs: Floats) -> Floats:
    shares = np.exp(logs - logs.max())
    return shares / shares.sum()


def beliefs(prior: Prior, bank: Bank, drivers: Drivers, weight_kg: Floats) -> Iterator[Belief]:
    """Walk forward, with a belief after each weigh-in."""
    days = slice(0, np.flatnonzero(np.isfinite(weight_kg))[-1] + 1)
    loadings, shocks = _loadings(bank, drivers, days), _shocks(bank, drivers, days)
    mean, covariance = _first_state(prior, bank, drivers)
    step = np.tile(np.eye(MOVING), (len(mean), 1, 1))
    step[:, SLOW, SLOW], step[:, FAST, FAST], step[:, WATER, WATER] = SLOW_KEEP, FAST_KEEP, bank.water_keep
    base, evidence, shares = drivers.base, np.zeros(len(mean)), _softmax(bank.log_share)
    step[:, TISSUE, FAST] = -1 / base.kcal_per_kg
    for day, reading in enumerate((weight_kg[days] - base.weight_kg - drivers.worked_kg[days]).tolist()):
        if reading == reading:
            spread = (covariance @ loadings[day, :, :, None])[..., 0]
            error = reading - np.einsum("ks,ks->k", loadings[day], mean)
            variance = np.einsum("ks,ks->k", loadings[day], spread) + bank.reading
            surprise = float(shares @ error), float(shares @ variance) ** 0.5
            stray = 1 + error**2 / (DEGREES * variance)
            evidence = EVIDENCE_KEEP * evidence - 0.5 * (np.log(variance) + (DEGREES + 1) * np.log(stray))
            shares = _softmax(bank.log_share + EVIDENCE_WEIGHT * evidence)
            gain = spread / (variance * np.maximum(stray * DEGREES / (DEGREES + 1), 1))[:, None]
            mean = mean + gain * error[:, None]
            covariance = covariance - np.einsum("ki,kj->kij", gain, spread)
            yield Belief(day, mean, covariance, shares, *surprise)
            mean, covariance = mean.copy(), covariance.copy()
        step[:, TISSUE, TISSUE] = 1 - drivers.tracked[day] * base.upkeep_kcal_per_kg / base.kcal_per_kg
        step[:, TISSUE, SLOW] = -drivers.tracked[day] / base.kcal_per_kg
        mean[:, :MOVING] = np.einsum("kij,kj->ki", step, mean[:, :MOVING])
        covariance[:, :MOVING] = rows = step @ covariance[:, :MOVING]
        covariance[:, MOVING:, :MOVING] = rows[:, :, MOVING:].transpose(0, 2, 1)
        covariance[:, :MOVING, :MOVING] = step @ rows[:, :, :MOVING].transpose(0, 2, 1)
        covariance.reshape(len(mean), -1)[:, : MOVING * (SIZE + 1) : SIZE + 1] += shocks[day]


@dataclass(frozen=True)
class Outlook:
    """A slot for each morning from the belief's own."""

    weight_kg: Floats
    variance: Floats
    tissue_kg: Floats


def _drift_variance(shocks: Floats, keep: float, coupling: Floats, left: Floats) -> Floats:
    """The variance of the energy that a drift, driven by `shocks`, has summed to on each morning."""
    own = shared = total = 0.0
    totals = [0.0]
    for shock, weight in zip(shocks[:-1].tolist(), (coupling[:-1] / left[1:]).tolist(), strict=True):
        total += 2 * weight * shared + weight**2 * own
        shared, own = keep * (shared + weight * own), keep**2 * own + shock
        totals.append(total)
    return np.array(totals) * left**2


def look_ahead(belief: Belief, bank: Bank, drivers: Drivers, end: int) -> Outlook:
    """The readings to expect from the belief's day up to, but not on, day `end`."""
    days, base, shares = slice(belief.day, end), drivers.base, belief.shares
    tracked, left = drivers.tracked[days], drivers.remaining[days] / drivers.remaining[belief.day]
    ahead = np.arange(len(left))
    loadings = _loadings(bank, drivers, days)
    loadings[..., TISSUE] = left[:, None]
    loadings[..., [SLOW, FAST]] = -built_kg(np.array([tracked * SLOW_KEEP**ahead, FAST_KEEP**ahead]), left, base).T[
        :, None
    ]
    loadings[..., WATER] = bank.water_keep ** ahead[:, None]
    parts = loadings * belief.mean
    each = parts.sum(axis=2)
    weight = each @ shares
    tissue = (parts[..., :WATER].sum(axis=2) + parts[..., MOVING : MOVING + len(TISSUE_RESPONSES)].sum(axis=2)) @ shares
    by_filter = loadings.transpose(1, 0, 2)
    variance = shares @ (np.einsum("kds,kds->kd", by_filter @ belief.covariance, by_filter) + (each.T - weight) ** 2)
    shocks, keep = shares @ _shocks(bank, drivers, days), float(shares @ bank.water_keep**2)
    variance += shares @ bank.reading + smooth(shocks[:-1, WATER], keep) / (1 - keep)
    variance[1:] += np.cumsum(shocks[:-1, TISSUE] / left[1:] ** 2) * left[1:] ** 2
    for state, keep, coupling in ((SLOW, SLOW_KEEP, tracked), (FAST, FAST_KEEP, np.ones(len(left)))):
        variance += _drift_variance(shocks[:, state], keep, coupling, left) / base.kcal_per_kg**2
    known = base.weight_kg + drivers.worked_kg[days]
    return Outlook(known + weight, variance, known + tissue)
