"""Small simulated tables, and ways to send them."""

import csv
import io

import numpy as np
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from screening.engine.questions import KEYS
from tests.screening.planted import planted

UNWELL = {
    "diet_rating": "poor",
    "meals_out_per_week": 8,
    "fast_food_per_week": 6,
    "vigorous_sport": "no",
    "moderate_sport": "no",
    "walks_or_cycles": "no",
    "sitting_hours": 11,
    "sleep_hours": 5.5,
    "smoking": "former",
    "snoring": "often",
    "general_health": "fair",
    "diabetes": "yes",
}
WELL = {
    "diet_rating": "excellent",
    "fast_food_per_week": 0,
    "vigorous_sport": "yes",
    "moderate_sport": "yes",
    "walks_or_cycles": "yes",
    "sitting_hours": 4,
    "sleep_hours": 8,
    "snoring": "never",
    "general_health": "excellent",
    "diabetes": "no",
}


def as_csv(rows, columns=None):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns or list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def upload(text):
    return SimpleUploadedFile("table.csv", text.encode())


def command(name, folder, content, *arguments):
    path, out = folder / "table.csv", io.StringIO()
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    call_command(name, str(path), *arguments, stdout=out)
    return list(csv.DictReader(io.StringIO(out.getvalue())))


def trial_rows(kind="constant", rows=300):
    sample, _ = planted(kind, 1, rows)
    return [
        dict(zip("abcde", covariates.round(4), strict=True)) | {"walks": "yes" if treated else "no", "change": outcome}
        for covariates, treated, outcome in zip(sample.covariates, sample.treated, sample.outcome, strict=True)
    ]


def clinic_survey(rows=500):
    """A clinic unlike NHANES: here BMI follows milk and nothing else."""
    random = np.random.default_rng(0)
    people = [
        {"age": age, "sex": random.choice(["female", "male"]), "milk": random.choice(["never", "daily"])}
        for age in random.integers(18, 80, rows)
    ]
    return as_csv(
        [each | {"bmi": random.normal(32 if each["milk"] == "daily" else 24, 2.5)} for each in people], [*KEYS, "bmi"]
    )
