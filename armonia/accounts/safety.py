"""Who may be advised what. Plans, goals, simulations, daily goals, targets and menus all ask here.

docs/safety.md lists the rules and where they come from.
"""

from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from armonia.accounts.choices import Condition
from armonia.accounts.engine.body import weight_at_bmi
from armonia.accounts.engine.energy_needs import Maternity, energy_need_kcal
from armonia.accounts.models import Allergy, HealthNote, Person, holding_on
from armonia.accounts.units import Units

ADULT_AGE, OLDER_AGE = 18, 65
INTAKE_FLOOR_KCAL = {"female": 1200.0, "male": 1500.0}
SUPERVISED_FLOOR_KCAL = 800.0
SUPERVISED_DAYS = 12 * 7
LOWEST_BMI, LOWEST_BMI_WHEN_OLDER = 18.5, 23.0
USUAL_LOSS_KG_A_WEEK = 0.5
FASTEST_LOSS_KG_A_WEEK, FASTEST_LOSS_SHARE_A_WEEK = 1.0, 0.01
PREGNANCY_WEEKS = 40
PROTEIN_G_PER_KG, PROTEIN_G_PER_KG_WHEN_OLDER, PROTEIN_G_PER_KG_IN_LOSS = 0.8, 1.0, 1.2
PROTEIN_WEIGHT_CAP_BMI = 30.0
CLINICAL_CONDITIONS = frozenset(Condition) - {Condition.PREGNANT, Condition.BREASTFEEDING, Condition.EATING_DISORDER}


@dataclass(frozen=True)
class Circumstances:
    """What the rules need to know of a person on one day."""

    sex: str
    age: float
    height_cm: float
    activity_level: str = "low_active"
    conditions: frozenset[str] = frozenset()
    allergens: frozenset[str] = frozenset()
    maternity: Maternity = field(default_factory=Maternity)

    @property
    def is_growing(self) -> bool:
        """Under 18 or pregnant: a rising weight is not a surplus, and adult BMI classes do not apply."""
        return self.age < ADULT_AGE or Condition.PREGNANT in self.conditions

    @property
    def needs_clinical_care(self) -> bool:
        """Loss plans, menus and the targets that the condition affects then come from a nutritionist."""
        return bool(self.conditions & CLINICAL_CONDITIONS)

    @property
    def needs_prescriber_review(self) -> bool:
        """Before any cut in energy or carbohydrate."""
        return Condition.INSULIN in self.conditions

    @property
    def may_be_supervised(self) -> bool:
        return not (self.is_growing or self.conditions & {Condition.BREASTFEEDING, Condition.EATING_DISORDER})

    @property
    def intake_floor_kcal(self) -> float:
        return INTAKE_FLOOR_KCAL[self.sex]

    @property
    def lowest_weight_kg(self) -> float:
        return weight_at_bmi(LOWEST_BMI_WHEN_OLDER if self.age >= OLDER_AGE else LOWEST_BMI, self.height_cm)

    def least_protein_g(self, weight_kg: float, *, losing: bool = False) -> float:
        """An adult's, by weight. It comes before any range for protein's share of energy."""
        usual = PROTEIN_G_PER_KG_WHEN_OLDER if self.age >= OLDER_AGE else PROTEIN_G_PER_KG
        counted_kg = min(weight_kg, weight_at_bmi(PROTEIN_WEIGHT_CAP_BMI, self.height_cm))
        return (PROTEIN_G_PER_KG_IN_LOSS if losing else usual) * counted_kg

    def energy_need_kcal(self, weight_kg: float) -> float:
        return energy_need_kcal(self.sex, self.age, self.height_cm, weight_kg, self.activity_level, self.maternity)


def circumstances(person: Person, day: date) -> Circumstances:
    notes = {note.condition: note for note in HealthNote.objects.filter(holding_on(day), person=person)}
    allergens = Allergy.objects.filter(holding_on(day), person=person).values_list("allergen", flat=True)
    return Circumstances(
        person.sex,
        person.profile.age_on(day),
        person.height_cm,
        person.activity_level,
        frozenset(notes),
        frozenset(allergens),
        _maternity(notes, day),
    )


def _maternity(notes: dict[str, HealthNote], day: date) -> Maternity:
    weeks = months = None
    if pregnancy := notes.get(Condition.PREGNANT):
        weeks_to_go = (pregnancy.baby_date - day).days / 7 if pregnancy.baby_date else PREGNANCY_WEEKS / 2
        weeks = min(max(PREGNANCY_WEEKS - weeks_to_go, 0.0), PREGNANCY_WEEKS)
    if feeding := notes.get(Condition.BREASTFEEDING):
        months = max((day - (feeding.baby_date or feeding.start_date)).days / 30.44, 0.0)
    return Maternity(gestation_weeks=weeks, lactation_months=months)


def fastest_loss_kg_a_week(weight_kg: float) -> float:
    return min(FASTEST_LOSS_KG_A_WEEK, FASTEST_LOSS_SHARE_A_WEEK * weight_kg)


def forecast_objection(who: Circumstances) -> str | None:
    """Why no weight forecast may be shown, if none may."""
    if who.age < ADULT_AGE:
        return _("Armonia does not forecast weight before the age of 18: growing is meant to add weight.")
    if Condition.PREGNANT in who.conditions:
        return _("Armonia does not forecast weight in pregnancy, when gaining is healthy. A midwife can advise you.")
    return None


def loss_objection(who: Circumstances, *, from_nutritionist: bool = False) -> str | None:
    """Why this person may have no weight-loss plan at all, if they may not."""
    if who.is_growing:
        return _("A growing body needs its full energy, so Armonia offers no weight-loss plan.")
    if Condition.BREASTFEEDING in who.conditions:
        return _("Breastfeeding needs extra energy, so Armonia offers no weight-loss plan for now.")
    if not from_nutritionist and (who.needs_clinical_care or Condition.EATING_DISORDER in who.conditions):
        return _("With your health notes, a plan that eats less should come from a nutritionist who knows you.")
    return None


def cut_objection(who: Circumstances, *, reviewed: bool = False) -> str | None:
    """Why this person may not cut energy or carbohydrate, if they may not."""
    if reviewed or not who.needs_prescriber_review:
        return None
    return _("With this medication, less energy or carbohydrate needs a recorded review by whoever prescribes it.")


def floor_objection(who: Circumstances, units: Units, intake_kcal: float, *, supervised: bool = False) -> str | None:
    floor = SUPERVISED_FLOOR_KCAL if supervised and who.may_be_supervised else who.intake_floor_kcal
    if round(intake_kcal) >= floor:
        return None
    return _("Under %(floor)s a day it is hard to get what a body needs.") % {"floor": units.energy(floor)}


def pace_objection(units: Units, weight_kg: float, loss_kg_a_week: float) -> str | None:
    fastest = fastest_loss_kg_a_week(weight_kg)
    if loss_kg_a_week <= fastest:
        return None
    return _("Losing more than %(most)s a week costs muscle and is hard to keep up.") % {"most": units.mass(fastest)}


def low_weight_objection(who: Circumstances, units: Units, goal_kg: float) -> str | None:
    if goal_kg >= who.lowest_weight_kg:
        return None
    lowest = units.weight(who.lowest_weight_kg)
    return _("For your height and age, Armonia does not plan a loss to below %(lowest)s.") % {"lowest": lowest}
