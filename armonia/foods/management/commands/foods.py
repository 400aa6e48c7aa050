import csv
from typing import Any

from django.core.management import CommandParser

from armonia.cli import ArmoniaCommand
from armonia.errors import Refusal
from armonia.foods.engine.catalogue import built_in
from armonia.foods.engine.search import built_in_index, search


class Command(ArmoniaCommand):
    help = "Search the built-in foods, as the diary does. Energy is per 100 g."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queries", nargs="+", metavar="QUERY", help="quote one that has several words")
        parser.add_argument("--limit", type=int, default=10, metavar="N", help="foods for each query (default: 10)")

    def handle(self, *args: Any, queries: list[str], limit: int, **options: Any) -> None:
        if limit < 1:
            raise Refusal("--limit must be at least 1.")
        rows = csv.writer(self.stdout, lineterminator="\n")
        rows.writerow(["query", "rank", "name", "energy_kcal"])
        for query in queries:
            hits = search(query, [built_in_index()], limit=limit)
            if not hits:
                self.stderr.write(f"No food matches {query!r}.")
            # A spreadsheet would run a cell that starts like a formula.
            cell = f"'{query}" if query.startswith(("=", "+", "-", "@")) else query
            for rank, hit in enumerate(hits, 1):
                rows.writerow([cell, rank, hit.name, f"{round(built_in()[hit.ref].per_100g.energy_kcal or 0, 1):g}"])
