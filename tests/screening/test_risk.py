from itertools import permutations

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor

from screening.engine.cascade import decide
from screening.engine.extras import ActivityScore, ipaq
from screening.engine.habits import next_steps
from screening.engine.leaves import Leaves
from screening.engine.questions import KEYS, design, filled
from screening.engine.risk import RiskModel, shipped
from screening.engine.samples import Survey
from screening.engine.training import calibration_error, fit_cascade, is_better, stage_models
from tests.screening.tables import UNWELL, WELL

WOMAN = {"age": 40, "sex": "female"}


@pytest.mark.parametrize(
    ("chances", "verdict", "stage"),
    [([0.7, 0.1, 0.1], "likely", 0), ([0.69, 0.2, 0.9], "unlikely", 1), ([0.5, 0.21, 0.75], "likely", 2)],
)
def test_the_first_sure_stage_decides(chances, verdict, stage):
    assert [each[0] for each in decide(np.array([chances]))] == [verdict, stage]


def test_with_no_sure_stage_the_answer_is_undecided():
    assert decide(np.array([[0.69, 0.21, 0.5]]))[0][0] == "undecided"


def test_stored_arrays_answer_as_the_fitted_models_do():
    random = np.random.default_rng(0)
    columns = random.integers(0, 5, (300, 4)).astype(float)
    above = columns[:, 0] + random.normal(size=300) > 2.5
    fitted = [model.fit(columns, above).predict_proba(columns)[:, 1] for model in stage_models(3)]
    assert fit_cascade(columns, above, 3).stage_chances(columns) == pytest.approx(np.transpose(fitted), abs=1e-6)


def test_shap_values_equal_shapleys_definition():
    rows = np.random.default_rng(0).normal(size=(400, 4))
    forest = RandomForestRegressor(5, max_depth=6, random_state=0).fit(rows, rows[:, 0] * rows[:, 1] + rows[:, 2])
    leaves, expected = Leaves.of(forest.estimators_, 0.2), np.zeros(4)
    for order in permutations(range(4)):
        known = [np.where(np.isin(range(4), order[:count]), rows[0], np.nan) for count in range(5)]
        expected[list(order)] += np.diff(leaves.predict(np.array(known))) / 24
    assert leaves.shap(rows[0]) == pytest.approx(expected, abs=1e-6)


def test_the_shipped_model_tells_apart_two_plain_cases():
    assert shipped().assess(WOMAN | UNWELL).obesity.verdict == "likely"
    assert shipped().assess(WOMAN | WELL).obesity.verdict == "unlikely"
    assert shipped().assess(WOMAN).obesity.verdict == "undecided"


@pytest.mark.parametrize("answers", [WOMAN, WOMAN | UNWELL, WOMAN | WELL])
def test_the_answers_given_explain_the_whole_chance(answers):
    risk = shipped().assess(answers)
    assert set(risk.drivers) == set(answers)
    assert risk.usual_chance + sum(risk.drivers.values()) == pytest.approx(risk.obesity.chance, abs=1e-5)
    assert risk.overweight.chance >= risk.obesity.chance


def test_a_model_survives_being_stored():
    again = RiskModel.from_bytes(shipped().to_bytes(), shipped().card)
    assert again.assess(WOMAN | UNWELL) == shipped().assess(WOMAN | UNWELL)


def steps(answers):
    return next_steps(shipped(), WOMAN | answers, shipped().assess(WOMAN | answers).drivers)


def test_steps_are_at_most_three_guidelines_that_were_missed():
    assert len(steps(UNWELL)) == 3
    assert steps(WELL) == steps({}) == []
    assert [step.habit for step in steps(WELL | {"sleep_hours": 5})] == ["sleep_hours"]


def test_someone_who_struggles_to_walk_is_not_sent_walking_or_running():
    assert steps(WELL | {"walking_difficulty": "yes", "walks_or_cycles": "no", "vigorous_sport": "no"}) == []


def test_calibration_error_is_the_gap_between_forecast_and_outcome():
    assert calibration_error(np.full(100, 0.7), np.arange(100) % 2 == 0) == pytest.approx(0.2)


def test_a_row_is_held_out_or_not_whatever_else_is_in_the_survey():
    survey = Survey(np.random.default_rng(0).integers(0, 4, (800, len(KEYS))).astype(float), np.zeros(800))
    assert list(survey.part(slice(None, None, -3)).held_out()) == list(survey.held_out()[::-3])
    assert 0.2 < survey.held_out().mean() < 0.3


def test_a_question_that_nobody_answered_is_constant():
    assert not filled(design(np.full((3, len(KEYS)), np.nan))).any()


@pytest.mark.parametrize(("brier", "auc", "better"), [(0.19, 0.7, True), (0.2, 0.9, False), (0.1, 0.55, False)])
def test_better_means_a_lower_error_and_telling_people_apart(brier, auc, better):
    assert is_better({"30": {"brier": brier, "auc": auc}}, {"30": {"brier": 0.2}}) is better


@pytest.mark.parametrize(
    ("days", "minutes", "score"),
    [
        ((0, 0, 5), (None, None, 30), ActivityScore(495, "moderate")),
        ((3, 0, 0), (300, None, None), ActivityScore(4320, "high")),
        ((0, 2, 7), (None, 20, 5), ActivityScore(160, "low")),
        ((1, 0, 0), (None, None, None), None),
        ((None, 2, 2), (None, 30, 30), None),
    ],
)
def test_ipaq_follows_its_protocol(days, minutes, score):
    kinds = ("vigorous", "moderate", "walking")
    assert ipaq(dict(zip(kinds, days, strict=True)), dict(zip(kinds, minutes, strict=True))) == score
