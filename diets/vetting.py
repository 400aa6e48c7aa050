"""The safety rules, put to a plan and its forecast. No curve is shown and no plan is followed without passing here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from django.utils.translation import gettext as _

from armonia.accounts import safety
from armonia.accounts.choices import Condition
from armonia.diary.engine.series import WEEK
from avatar.engine.forecast import Forecast, Regimen
from diets.engine.phases import Phase
from diets.engine.solving import least_passing
from diets.models import Plan
from diets.subject import Subject

# Less carbohydrate than this share of the usual is a cut.
CARB_CUT_SHARE = 0.85
# A fall in tissue beyond this is a loss, however slowly it comes.
SMALLEST_LOSS_KG = 1.0
STEP_KCAL, MOST_STEPS = 10, 500


@dataclass(frozen=True)
class Terms:
    """Who stands behind a plan."""

    prescribed: bool = False
    supervised: bool = False
    reviewed: bool = False


SELF_MADE = Terms()


@dataclass(frozen=True)
class Vetted:
    regimen: Regimen
    forecast: Forecast
    objection: str | None


def terms_of(plan: Plan) -> Terms:
    return Terms(plan.is_prescribed, plan.is_supervised, plan.is_prescribed and bool(plan.prescriber_review))


def vet(subject: Subject, phases: Sequence[Phase], terms: Terms = SELF_MADE) -> Vetted:
    return vet_regimen(subject, subject.regimen(phases), terms)


def vet_regimen(subject: Subject, regimen: Regimen, terms: Terms) -> Vetted:
    forecast = subject.forecast(regimen)
    objection = _health_objection(subject, regimen, forecast, terms) or _amount_objection(
        subject, regimen, forecast, terms
    )
    return Vetted(regimen, forecast, objection)


def nearest_safe(subject: Subject, phases: Sequence[Phase], terms: Terms = SELF_MADE) -> list[Phase] | None:
    """The same plan with its leanest days raised just far enough to pass."""

    def raised(steps: int, carb_share: float) -> list[Phase]:
        lifted = [phase.with_energy(lambda kcal: max(kcal, steps * STEP_KCAL)) for phase in phases]
        return [_with_carbohydrate(phase, carb_share) for phase in lifted]

    usual_share = min(round(4 * subject.usual_carb_g / subject.holding_kcal, 2), 0.65)
    share = usual_share if safety.cut_objection(subject.who, reviewed=terms.reviewed) else 0.0
    steps = least_passing(lambda steps: not vet(subject, raised(steps, share), terms).objection, 0, MOST_STEPS)
    return None if steps is None else raised(steps, share)


def pausing_conditions(subject: Subject, vetted: Vetted) -> list[str]:
    """The health notes that would rule a plan out if they were added later."""
    conditions: set[str] = {Condition.PREGNANT, Condition.BREASTFEEDING, Condition.KIDNEY_DISEASE}
    if is_loss(subject, vetted.regimen, vetted.forecast):
        conditions |= set(Condition)
    if _cuts_carbohydrate(subject, vetted.regimen):
        conditions.add(Condition.INSULIN)
    return sorted(map(str, conditions - subject.who.conditions))


def _with_carbohydrate(phase: Phase, least_share: float) -> Phase:
    if phase.carb_share >= least_share:
        return phase
    return replace(phase, carb_share=least_share, protein_share=min(phase.protein_share, 0.8 - least_share))


def is_loss(subject: Subject, regimen: Regimen, forecast: Forecast) -> bool:
    return subject.is_deficit(regimen) or forecast.tissue_kg[0] - forecast.tissue_kg.min() > SMALLEST_LOSS_KG


def _cuts_carbohydrate(subject: Subject, regimen: Regimen) -> bool:
    return bool(regimen.carb_g.min() < CARB_CUT_SHARE * subject.usual_carb_g)


def _health_objection(subject: Subject, regimen: Regimen, forecast: Forecast, terms: Terms) -> str | None:
    who, loses = subject.who, is_loss(subject, regimen, forecast)
    reason = safety.loss_objection(who, from_nutritionist=terms.prescribed) if loses else None
    if not reason and (loses or _cuts_carbohydrate(subject, regimen)):
        reason = safety.cut_objection(who, reviewed=terms.reviewed)
    if reason:
        return subject.discreetly(reason)
    lowest_kg = float(forecast.weight_kg.min())
    return safety.low_weight_objection(who, subject.access.units, lowest_kg) if loses else None


def _amount_objection(subject: Subject, regimen: Regimen, forecast: Forecast, terms: Terms) -> str | None:
    who, units = subject.who, subject.access.units
    supervised = terms.supervised and who.may_be_supervised
    if reason := safety.floor_objection(who, units, float(regimen.intake_kcal.min()), supervised=supervised):
        return reason
    weekly_loss = forecast.tissue_kg[:-WEEK] - forecast.tissue_kg[WEEK:]
    weights = forecast.weight_kg[:-WEEK]
    too_fast = np.flatnonzero(weekly_loss > [safety.fastest_loss_kg_a_week(kg) for kg in weights])
    if not supervised:
        return safety.pace_objection(units, weights[too_fast[0]], weekly_loss[too_fast[0]]) if len(too_fast) else None
    # A week counts from its middle day, so the week in which a lean phase ends does not lengthen it.
    beyond = np.union1d(too_fast + WEEK // 2, np.flatnonzero(regimen.intake_kcal.round() < who.intake_floor_kcal))
    if len(beyond) and len(beyond) + subject.recent_supervised_days > safety.SUPERVISED_DAYS:
        return _("A supervised plan may pass the usual limits for 12 weeks at most, counting the last six months.")
    return None
