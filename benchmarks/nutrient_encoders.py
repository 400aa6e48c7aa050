"""The searched auto-encoders against a fixed architecture, and their targets against the trapezoid's centroid."""

import time
from statistics import fmean

import numpy as np

from nutrients.engine.encoders import AutoEncoder, shipped
from nutrients.engine.needs import Group, Kind
from nutrients.engine.samples import HELD_OUT_ROWS, HELD_OUT_SEED, held_out, inputs_of, simulated_needs
from nutrients.engine.training import EFFORTS, Trainer

SEEDS = (1, 2, 3)
FIXED = (6,)


def placing(group: Group, network: AutoEncoder | None) -> str:
    """Of held-out needs. Without a network, the target is the centroid."""
    inside, ratios = [], []
    for need, stage in simulated_needs(group, HELD_OUT_ROWS, HELD_OUT_SEED):
        least, most = need.allowed
        place = float(network.place(inputs_of(need, stage))) if network else None
        amount = need.shape.centroid if place is None else least + place * (most - least)
        inside.append(need.shape.membership(amount) > 1 - 1e-9)
        ratios.append(amount / (need.shape.high if need.kind == Kind.CEILING else need.shape.low))
    low, middle, high = np.percentile(ratios, [0, 50, 100])
    return f"{fmean(inside):.0%} on the plateau; {middle:.2f} ({low:.2f} to {high:.2f}) times the reference"


def main() -> None:
    effort = EFFORTS["full"]
    for group in Group:
        rows, started = held_out(group), time.process_time()
        trainers = [Trainer.of(group, seed) for seed in SEEDS]
        searched = [trainer.finished(trainer.chosen(effort), effort) for trainer in trainers]
        seconds = (time.process_time() - started) / len(SEEDS)
        fixed = [trainer.finished(FIXED, effort) for trainer in trainers]
        print(f"{group}: {seconds:.0f} CPU s a search; error of the mean {searched[0].score(rows).mean_error:.4f}")
        for name, networks in (("shipped", [shipped()[group]]), ("searched", searched), ("fixed", fixed)):
            scores = [network.score(rows) for network in networks]
            print(f"  {name}: error", ", ".join(f"{score.error:.4f} {score.widths}" for score in scores))
            print(f"    {placing(group, networks[0])}")
        print(f"  centroid: {placing(group, None)}", flush=True)


if __name__ == "__main__":
    main()
