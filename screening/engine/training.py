"""Fitting a risk model to a survey, and scoring it on rows that it has not seen."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from screening.engine.associations import learn_associations
from screening.engine.cascade import ABOVE, UNDECIDED, Cascade, log_odds
from screening.engine.leaves import Leaves
from screening.engine.questions import KEYS, Array, design, filled
from screening.engine.risk import CUTS, RiskModel
from screening.engine.samples import Mask, Survey

ROWS_EXPLAINED = 300
# Under this a model hardly tells people apart, however well it matches a clinic's prevalence.
LOWEST_AUC = 0.6


def stage_models(seed: int) -> list[Any]:
    return [
        GradientBoostingClassifier(
            n_estimators=250,
            learning_rate=0.03,
            subsample=0.6,
            max_features=0.3,
            min_samples_leaf=20,
            random_state=seed,
        ),
        RandomForestClassifier(100, max_depth=9, min_samples_leaf=15, max_features=0.3, random_state=seed),
        make_pipeline(StandardScaler(), LogisticRegression(C=0.05)),
    ]


def _calibration(columns: Array, above: Mask, seed: int) -> Array:
    split = StratifiedKFold(4, shuffle=True, random_state=seed)
    unseen = [
        cross_val_predict(model, columns, above, cv=split, method="predict_proba") for model in stage_models(seed)
    ]
    line = LogisticRegression().fit(log_odds(np.mean(unseen, axis=0)[:, 1:]), above)
    return np.array([line.intercept_[0], line.coef_[0, 0]])


def fit_cascade(columns: Array, above: Mask, seed: int) -> Cascade:
    boosting, forest, logistic = (model.fit(columns, above) for model in stage_models(seed))
    scaler, regression = logistic[0], logistic[1]
    return Cascade(
        Leaves.of(boosting.estimators_[:, 0], boosting.learning_rate, float(log_odds(above.mean()))),
        Leaves.of(forest.estimators_, 1 / forest.n_estimators),
        scaler.mean_,
        regression.intercept_,
        regression.coef_[0] / scaler.scale_,
        _calibration(columns, above, seed),
    )


def fit_cascades(survey: Survey, seed: int) -> dict[int, Cascade]:
    return {cut: fit_cascade(filled(design(survey.codes)), survey.bmi >= cut, seed) for cut in CUTS}


def calibration_error(chance: Array, above: Mask) -> float:
    """The mean gap between forecast and outcome, over ten equal groups of rising forecast."""
    groups = np.array_split(np.argsort(chance, kind="stable"), 10)
    return float(sum(abs((chance[group] - above[group]).sum()) for group in groups) / len(chance))


def scores(chance: Array, verdict: NDArray[np.str_], above: Mask) -> dict[str, float | None]:
    decided = verdict != UNDECIDED
    return {
        "auc": float(roc_auc_score(above, chance)),
        "calibration_error": calibration_error(chance, above),
        "brier": float(np.mean((chance - above) ** 2)),
        "decided": float(decided.mean()),
        "right": float(((verdict == ABOVE) == above)[decided].mean()) if decided.any() else None,
    }


def held_out_scores(model: RiskModel, survey: Survey) -> dict[str, Any]:
    test = survey.part(survey.held_out())
    calls = model.predict(test.codes)
    return {str(cut): scores(calls[cut].chance, calls[cut].verdict, test.bmi >= cut) for cut in CUTS}


def is_better(new: dict[str, Any], old: dict[str, Any]) -> bool:
    return all(new[cut]["brier"] < old[cut]["brier"] and new[cut]["auc"] >= LOWEST_AUC for cut in new)


def train(survey: Survey, population: str, seed: int, progress: Callable[[float], object]) -> RiskModel:
    held_out = survey.held_out()
    cascades = fit_cascades(survey.part(~held_out), seed)
    habit_trees, habits = learn_associations(survey.codes, survey.bmi, seed, progress)
    model = RiskModel(cascades, habit_trees, {})
    importance = np.mean([abs(model.drivers(codes)) for codes in survey.codes[held_out][:ROWS_EXPLAINED]], axis=0)
    card = {
        "population": population,
        "seed": seed,
        "rows_learned": int((~held_out).sum()),
        "rows_held_out": int(held_out.sum()),
        "scores": held_out_scores(model, survey),
        "importance": {KEYS[at]: float(importance[at]) for at in np.argsort(-importance)},
        "habits": habits,
    }
    return RiskModel(cascades, habit_trees, card)
