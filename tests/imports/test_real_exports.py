"""Real exports against counts made with pandas alone."""

import json

import pandas as pd
import pytest

from tests.imports.flow import days


@pytest.fixture
def exports(shared):
    return shared / "data" / "exports"


def table_of(folder, *flags):
    return pd.DataFrame.from_dict(days(folder, "--timezone", "UTC", *flags), orient="index")


def only(folder, pattern, **options):
    return pd.read_csv(next(folder.rglob(pattern)), **options)


@pytest.mark.parametrize(
    ("folder", "person", "flags"),
    [
        ("zepp-with-diary", "a", ("--password", "example")),
        ("macrofactor", "b", ()),
        ("myfitnesspal", "c", ("--weight-unit", "lb")),
    ],
)
def test_it_matches_the_persons_day_table(exports, folder, person, flags):
    expected = pd.read_csv(exports.parent / "series" / f"person-{person}.csv", index_col="date")
    found = table_of(exports / folder, *flags).reindex(index=expected.index, columns=expected.columns)
    assert (found.isna() != expected.isna()).sum().sum() == (91 if person == "a" else 0)
    assert (found - expected).abs().max().max() < 0.01


@pytest.mark.parametrize(
    ("folder", "file", "column", "measure"),
    [
        ("cronometer-a", "servings.csv", "Energy (kcal)", "intake_kcal"),
        ("cronometer-b", "servings.csv", "Protein (g)", "protein_g"),
        ("cronometer-blank-days", "dailysummary.csv", "Energy (kcal)", "intake_kcal"),
        ("myfitnesspal-resaved", "*.csv", "Calories", "intake_kcal"),
        ("withings-german", "*steps.csv", "value", "steps"),
        ("withings-german", "*earned.csv", "value", "active_kcal"),
        ("zepp-2021-old-layout", "ACTIVITY_1*", "steps", "steps"),
        ("zepp-2025", "ACTIVITY_1*", "steps", "steps"),
        ("zepp-2025", "BODY_1*", "weight", "weight_kg"),
    ],
)
def test_totals(exports, folder, file, column, measure):
    assert table_of(exports / folder)[measure].sum() == pytest.approx(only(exports / folder, file)[column].sum())


def test_mi_fitness(exports):
    rows = only(exports / "mi-fitness", "*.csv").query("Tag == 'daily_report' and Key == 'calories'")
    assert table_of(exports / "mi-fitness").active_kcal.sum() == sum(json.loads(v)["calories"] for v in rows.Value)


def test_fitbit(exports):
    activities = only(exports / "fitbit", "*.csv", skiprows=49, nrows=21, thousands=",")
    found = table_of(exports / "fitbit")
    assert (found.active_kcal.sum(), found.steps.sum()) == (
        activities["Activity Calories"].sum(),
        activities.Steps.sum(),
    )
    assert set(found.weight_kg) == {98.43}


def test_a_shared_scale(exports):
    rows = only(exports / "zepp-shared-scale", "*.csv")
    found = table_of(exports / "zepp-shared-scale", "--height-cm", 187)
    assert set(found.index) == set(rows[rows.weight > 90].time.str[:10])
    assert found.weight_kg.min() > 99
