"""Values that are kept, but not believed until the person confirms them."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Mapping
from datetime import date, timedelta
from itertools import groupby
from statistics import median

# No rule of the day table looks further than this from its day, which lets a change rebuild only the days near it.
REACH = timedelta(days=28)

MOST_BELIEVABLE_KCAL = 10_000
JUMP_SHARE, JUMP_SHARE_A_DAY = 0.06, 0.002
NEIGHBOURS_EACH_SIDE = 3
# Scales that read whole pounds do repeat themselves, so only a long run counts as carried forward.
SHORTEST_CARRIED_RUN = 6
# These print the last known weight on every day, so there any repeat is carried forward.
REPEATS_WEIGHTS = ("fitbit",)


def _is_jump(dates: list[date], weights: Mapping[date, float], index: int, confirmed: Container[date]) -> bool:
    day = dates[index]
    first = max(index - NEIGHBOURS_EACH_SIDE, bisect_left(dates, day - REACH))
    last = min(index + NEIGHBOURS_EACH_SIDE + 1, bisect_right(dates, day + REACH))
    near = dates[first:last]
    if len(near) <= 2:
        # Of two readings that disagree, it is the newer that is questioned, until the person confirms it.
        usual = weights[near[-1] if near[-1] in confirmed else near[0]]
    else:
        usual = median(weights[other] for other in near)
    days_apart = median(abs((other - day).days) for other in near)
    return abs(weights[day] - usual) > usual * (JUMP_SHARE + JUMP_SHARE_A_DAY * days_apart)


def weight_doubts(
    weights: Mapping[date, float], from_repeating_source: Container[date], confirmed: Container[date]
) -> dict[date, str]:
    """The days whose weight is a "jump" away from its neighbours', or is "carried" forward from an earlier day."""
    dates = sorted(weights)
    doubts = {day: "jump" for index, day in enumerate(dates) if _is_jump(dates, weights, index, confirmed)}
    for _, group in groupby(enumerate(dates), lambda item: (item[1].toordinal() - item[0], weights[item[1]])):
        run = [day for _, day in group]
        is_long = len(run) >= SHORTEST_CARRIED_RUN
        doubts |= {day: "carried" for day in run[1:] if is_long or day in from_repeating_source}
    return {day: why for day, why in doubts.items() if day not in confirmed}
