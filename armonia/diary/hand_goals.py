"""A daily goal that is set by hand. It passes the same safety rules as a plan."""

import math
from datetime import date

from django.utils.translation import gettext as _

from armonia.accounts import safety
from armonia.accounts.engine.units import KCAL_PER_G
from armonia.accounts.models import Person
from armonia.accounts.units import Units
from armonia.diary import table
from armonia.diary.models import Goal

# The usual rule of thumb. It overstates a long diet's loss, which is the safe side here.
KCAL_PER_KG = 7700
# A goal this close to the estimated need is maintenance, not a cut.
MAINTENANCE_MARGIN_KCAL = 100
WEEKS_LOOKED_AHEAD = 4
# The Recommended Dietary Allowance.
CARB_RDA_G = 130


def _energy_objection(who: safety.Circumstances, units: Units, kg: float, kcal: float, by_expert: bool) -> str | None:
    cut_kcal = who.energy_need_kcal(kg) - kcal
    too_little = safety.floor_objection(who, units, kcal)
    if cut_kcal <= MAINTENANCE_MARGIN_KCAL:
        return too_little
    loss_kg_a_week = 7 * cut_kcal / KCAL_PER_KG
    return (
        safety.loss_objection(who, from_nutritionist=by_expert)
        or safety.cut_objection(who)
        or too_little
        or safety.pace_objection(units, kg, loss_kg_a_week)
        or safety.low_weight_objection(who, units, kg - WEEKS_LOOKED_AHEAD * loss_kg_a_week)
    )


def _macro_objection(who: safety.Circumstances, kg: float, kcal: float, goal: Goal) -> str | None:
    if sum(per_g * (getattr(goal, f"{macro}_g") or 0) for macro, per_g in KCAL_PER_G.items()) > 1.05 * kcal:
        return _("Those macronutrients hold more energy than the goal.")
    if goal.carb_g is not None and goal.carb_g < CARB_RDA_G and (reason := safety.cut_objection(who)):
        return reason
    if goal.protein_g is None or goal.by_nutritionist:
        return None
    if who.needs_clinical_care:
        return _("With your health notes, a protein goal should come from a nutritionist. Leave it empty.")
    least_g = round(who.least_protein_g(kg, losing=who.energy_need_kcal(kg) - kcal > MAINTENANCE_MARGIN_KCAL))
    if goal.protein_g < least_g:
        return _("Aim for at least %(grams)d g of protein, or leave it empty.") % {"grams": least_g}
    return None


def objection(person: Person, goal: Goal, day: date) -> str | None:
    """Why this goal is not safe on a day, with the nearest one that is."""
    if goal.energy_kcal is None:
        return None
    if (kg := table.cautious_weight_kg(person, day)) is None:
        return _("Add a weigh-in first, so that the goal can be checked against what you need.")
    who, units = safety.circumstances(person, day), person.units
    if reason := _energy_objection(who, units, kg, goal.energy_kcal, goal.by_nutritionist):
        kcal = math.ceil(goal.energy_kcal / 10) * 10
        while _energy_objection(who, units, kg, kcal, goal.by_nutritionist):
            kcal += 10
        return _("%(reason)s The nearest safe goal is %(kcal)s.") % {"reason": reason, "kcal": units.energy(kcal)}
    return _macro_objection(who, kg, goal.energy_kcal, goal)
