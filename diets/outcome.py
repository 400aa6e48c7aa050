"""What a page says of a plan: its forecast in words and figures, or why it is refused and what would do."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import numpy as np

from armonia.accounts.engine.units import KCAL_PER_G
from armonia.diary.engine.series import WEEK
from avatar.current import avatar_of
from avatar.engine.checks import week_change_kg
from avatar.engine.forecast import Forecast, Regimen
from diets.charts import comparison_chart, plan_chart
from diets.engine.phases import Phase, regimen_of
from diets.models import Plan
from diets.subject import Subject
from diets.vetting import nearest_safe, terms_of, vet

# Section 3.3 of the metabolic avatar paper.
PAPER_BALANCES_KCAL = (-1000, -500, 0, 500, 1000)
CURVE_DAYS = 4 * WEEK
# The National Academies' acceptable shares of energy for adults.
USUAL_SHARES = {"carb": (0.45, 0.65), "protein": (0.10, 0.35), "fat": (0.20, 0.35)}


@dataclass(frozen=True)
class Ending:
    date: date
    weight_kg: float
    low_kg: float
    high_kg: float
    change_kg: float
    kg_a_week: float


def ending_of(forecast: Forecast) -> Ending:
    weight, weeks = forecast.weight_kg, (len(forecast.weight_kg) - 1) / WEEK
    change = float(weight[-1] - weight[0])
    return Ending(forecast.dates[-1], weight[-1], forecast.low_kg[-1], forecast.high_kg[-1], change, change / weeks)


def _mean(regimen: Regimen, name: str) -> float:
    return float(np.mean(getattr(regimen, name)))


def outcome(subject: Subject, plan: Plan) -> dict[str, Any]:
    vetted = vet(subject, plan.phases, terms_of(plan))
    if vetted.objection:
        safer = nearest_safe(subject, plan.phases, terms_of(plan))
        least_kcal = float(subject.regimen(safer).intake_kcal.min()) if safer else None
        more_energy = bool(least_kcal and least_kcal > vetted.regimen.intake_kcal.min() + 1)
        return {"objection": vetted.objection, "safe_kcal": least_kcal, "more_energy": more_energy}
    regimen, intake = vetted.regimen, _mean(vetted.regimen, "intake_kcal")
    grams = {macro: _mean(regimen, f"{macro}_g") for macro in KCAL_PER_G}
    shares = {macro: round(grams[macro] * KCAL_PER_G[macro] / intake, 2) for macro in grams}
    return {
        "ending": ending_of(vetted.forecast),
        "chart": plan_chart(subject, vetted.forecast, plan.goal_kg),
        "intake_kcal": intake,
        "balance_kcal": intake - _mean(regimen, "extra_activity_kcal") - subject.holding_kcal,
        "grams": grams,
        "protein_raised": grams["protein"] > _mean(regimen_of(plan.phases, subject.start), "protein_g") + 1,
        "unusual_split": any(not low <= shares[macro] <= high for macro, (low, high) in USUAL_SHARES.items()),
        "first_week_kg": week_change_kg(vetted.forecast.weight_kg),
        "then_holding_kcal": subject.holding_after(plan.phases),
    }


def five_curves(subject: Subject) -> dict[str, Any]:
    """The paper's five balances, less the unsafe ones, each beside what the population model makes of it."""
    typical_avatar = avatar_of(subject.access.person, model="physiology")
    population = replace(subject, avatar=typical_avatar) if typical_avatar else None
    rows, curves, refusals = [], [], []
    for balance in PAPER_BALANCES_KCAL:
        intake = max(subject.holding_kcal + balance, 0.0)
        vetted = vet(subject, [Phase(CURVE_DAYS, intake)])
        if vetted.objection:
            refusals.append((balance, vetted.objection))
            continue
        row = {"balance_kcal": balance, "intake_kcal": round(intake, -1), "ending": ending_of(vetted.forecast)}
        row["margin_kg"] = float(vetted.forecast.high_kg[-1] - vetted.forecast.weight_kg[-1])
        row["first_week_kg"] = week_change_kg(vetted.forecast.weight_kg)
        if population:
            typical = regimen_of([Phase(WEEK, population.holding_kcal + balance)], subject.start)
            row["population_kg"] = week_change_kg(population.avatar.simulate(typical).weight_kg)
        rows.append(row)
        curves.append((subject.access.units.energy(balance, signed=True), vetted.forecast))
    chart = comparison_chart(subject, curves, bands=False) if curves else ""
    return {"rows": rows, "chart": chart, "refusals": refusals}
