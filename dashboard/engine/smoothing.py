import numpy as np

from armonia.diary.engine.series import Floats

SMOOTHING_DAYS = 6.0
REACH_DAYS = 21
# Keeps the slope of two close weigh-ins, which is mostly water, from being drawn out over the days around them.
SLOPE_RIDGE = 4.0


def weight_trend(weight_kg: Floats) -> Floats:
    """A local straight-line fit through the weigh-ins. It looks both ways, so it does not lag behind a steady change.

    It is unknown before the first weigh-in, after the last, and far inside a gap.
    """
    weighed = np.isfinite(weight_kg)
    trend = np.full(len(weight_kg), np.nan)
    if not weighed.any():
        return trend
    offsets = np.arange(-REACH_DAYS, REACH_DAYS + 1)
    kernel = np.exp(-0.5 * (offsets / SMOOTHING_DAYS) ** 2)

    def moment(values: Floats, power: int) -> Floats:
        return np.correlate(np.pad(values, REACH_DAYS), kernel * offsets**power)

    ones, weights = weighed.astype(float), np.where(weighed, weight_kg, 0.0)
    count, lever, spread = moment(ones, 0), moment(ones, 1), moment(ones, 2) + SLOPE_RIDGE
    known = (count > 0.05) & (np.cumsum(weighed) > 0) & (np.cumsum(weighed[::-1])[::-1] > 0)
    fitted = spread * moment(weights, 0) - lever * moment(weights, 1)
    trend[known] = fitted[known] / (count * spread - lever**2)[known]
    return trend
