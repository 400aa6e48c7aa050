from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from armonia.backups.archive import write_backup
from armonia.cli import ArmoniaCommand
from armonia.database import mongo


class Command(ArmoniaCommand):
    help = "Write everything that the running service holds to one new file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.say(f"Wrote {write_backup(mongo.database, file):,} documents to {file}. It holds health records.")
