import numpy as np
import pytest

from armonia.errors import Refusal
from screening.engine.classes import CLASSES, class_of_bmi
from screening.engine.swarm import SwarmNetwork
from tests.screening.tables import as_csv, command

HABITS = {"family_history_with_overweight": "yes", "FAVC": "yes", "FCVC": 2, "NCP": 3, "CAEC": "Sometimes"} | {
    **{"SMOKE": "no", "CH2O": 2, "SCC": "no", "FAF": 1, "TUE": 1, "CALC": "no", "MTRANS": "Public_Transportation"}
}
ROWS = [{"Gender": "Male", "Age": 24, "Height": 1.755, "Weight": weight} | HABITS for weight in (50.5, 66, 98.25, 118)]
EXPECTED = ["Insufficient_Weight", "Normal_Weight", "Obesity_Type_I", "Obesity_Type_II"]


def without(column):
    return [{key: value for key, value in row.items() if key != column} for row in ROWS]


@pytest.mark.parametrize("rows", [ROWS, without("Height"), [ROWS[0] | {"Height": ""}, *ROWS[1:]]])
def test_rows_are_classified_with_or_without_height(tmp_path, rows):
    found = command("classify", tmp_path, as_csv(rows))
    assert [(each["row"], each["class"]) for each in found] == list(zip("1234", EXPECTED, strict=True))
    assert all(1 / 7 < float(each["probability"]) <= 1 for each in found)


def test_a_file_resaved_by_a_spreadsheet_gives_the_same_result(tmp_path):
    clean = as_csv([row | {"id": 7, "NObeyesdad": "Normal_Weight"} for row in ROWS])
    resaved = (clean.replace(",", ";").replace(".", ",").upper() + ";;;\n").replace("\n", "\r\n").encode("utf-16")
    for content in (resaved, "sep=,\n" + clean, "sep=;\n" + clean.replace(",", ";")):
        assert command("classify", tmp_path, content) == command("classify", tmp_path, as_csv(ROWS))


@pytest.mark.parametrize(
    "bad", [{"Weight": -5}, {"Weight": 0}, {"Weight": "154 lb"}, {"Age": ""}, {"Height": 175}, {"SMOKE": "-1"}]
)
def test_an_impossible_value_is_refused_with_its_row(tmp_path, bad):
    with pytest.raises(Refusal, match=rf"Row 2 \(line 3\): {next(iter(bad))} is"):
        command("classify", tmp_path, as_csv([ROWS[0], ROWS[1] | bad]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_csv(without("FAF")), "“FAF” is missing"),
        ("", "empty"),
        ("Gender,Age\n", "no rows"),
        (as_csv(ROWS) + "1," * 20, "Row 5 .* more cells"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(Refusal, match=cause):
        command("classify", tmp_path, content)


def test_bmi_classes_begin_at_their_cut_offs():
    assert [class_of_bmi(bmi) for bmi in (18.4, 18.5, 25, 27, 30, 35, 40)] == list(CLASSES)


def test_the_swarm_learns_what_no_straight_line_can():
    inputs = np.random.default_rng(0).normal(size=(900, 2))
    labels = (inputs[:, 0] * inputs[:, 1] > 0).astype(int)
    network = SwarmNetwork(hidden_units=6, rounds=25).fit(inputs[:600], labels[:600])
    assert np.mean(network.predict_proba(inputs[600:]).argmax(axis=1) == labels[600:]) > 0.88
