import csv
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from armonia.cli import ArmoniaCommand
from armonia.errors import Refusal
from nutrients.engine import encoders
from nutrients.engine.samples import LARGEST_SEED


class Command(ArmoniaCommand):
    help = "Train the three nutrient auto-encoders, write them as plain arrays, and print their held-out errors."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="OUT.npz")
        parser.add_argument("--seed", type=int, default=0, metavar="N")

    def handle(self, *args: Any, file: Path, seed: int, **options: Any) -> None:
        if not 0 <= seed <= LARGEST_SEED:
            raise Refusal(f"--seed must be from 0 to {LARGEST_SEED}.")
        if not file.parent.is_dir():
            raise Refusal(f"{file.parent} is not a folder.")
        from nutrients.engine.training import EFFORTS, train

        trained = train(seed, EFFORTS["full"])
        file.write_bytes(encoders.to_bytes(trained))
        rows = csv.writer(self.stdout, lineterminator="\n")
        rows.writerow(["encoder", "widths", "error", "mean_error"])
        for group, score in encoders.scores(trained).items():
            rows.writerow([group, "-".join(map(str, score.widths)), f"{score.error:.4f}", f"{score.mean_error:.4f}"])
