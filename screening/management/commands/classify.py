import csv
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from armonia.cli import ArmoniaCommand
from armonia.tabular.files import on_disk
from screening.engine.classes import CLASSES, COLUMNS, HEIGHT, class_chances
from screening.tables.cells import Cells

MOST_ROWS = 200_000


class Command(ArmoniaCommand):
    help = "Give each row of a survey in the UCI layout one of its seven obesity classes. It needs no server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("survey", type=Path, metavar="SURVEY.csv", help="Height, in metres, is optional")

    def handle(self, *args: Any, **flags: Any) -> None:
        cells = Cells(on_disk(flags["survey"]), MOST_ROWS)
        codes = {column.key: cells.answers(column, required=column is not HEIGHT) for column in (*COLUMNS, HEIGHT)}
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(["row", "class", "probability"])
        for row, chances in enumerate(class_chances(codes), 1):
            writer.writerow([row, CLASSES[chances.argmax()], f"{chances.max():.4f}"])
