"""A person's targets on a day. `diets.nutrition.targets_for` adds the avatar's expenditure, and is the one to call."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date

from armonia.accounts import safety
from armonia.accounts.choices import Condition, Need
from armonia.accounts.engine.body import weight_at_bmi
from armonia.accounts.engine.energy_needs import Maternity
from armonia.accounts.models import Person, holding_on
from armonia.diary import table
from armonia.diary.goals import goal_on, lightness_objection
from armonia.diary.hand_goals import MAINTENANCE_MARGIN_KCAL
from armonia.diary.models import Goal
from nutrients.engine.needs import MACROS, food_limits
from nutrients.engine.reference import GENERAL, LACTATION, PREGNANCY, YOUNGEST_AGE, Stage, references
from nutrients.engine.targets import FOOD_KEYS, OVERRIDDEN, Demand, Setting, Target, targets_of
from nutrients.models import Override
from nutrients.versions import active_encoders

CLINICAL_TARGETS = ("protein", "potassium", "phosphorus", "sodium", "water")
# Without a weigh-in: the middle of the healthy range, and about a child's median.
ASSUMED_BMI, ASSUMED_CHILD_BMI, CHILD_AGE = 22.0, 17.0, 13


@dataclass(frozen=True)
class Targets:
    """Empty under the age of one."""

    by_key: Mapping[str, Target]
    # The general values of those that a health note leaves to a nutritionist, who has not yet set them.
    withheld: Mapping[str, Target]
    food_limits: Mapping[str, float]
    overrides: Mapping[str, Override]
    weight_is_assumed: bool

    @property
    def with_withheld(self) -> dict[str, Target]:
        return {**self.by_key, **self.withheld}


def stage_of(who: safety.Circumstances) -> Stage:
    if Condition.PREGNANT in who.conditions:
        return Stage(who.sex, who.age, PREGNANCY)
    return Stage(who.sex, who.age, LACTATION if Condition.BREASTFEEDING in who.conditions else GENERAL)


def needs_full_energy(who: safety.Circumstances) -> bool:
    return who.is_growing or Condition.BREASTFEEDING in who.conditions


def _least_protein_g(who: safety.Circumstances, weight_kg: float, *, losing: bool) -> float:
    table = references(stage_of(who))
    counted_kg = min(weight_kg, weight_at_bmi(safety.PROTEIN_WEIGHT_CAP_BMI, who.height_cm))
    as_adult = who.least_protein_g(weight_kg, losing=losing) if who.age >= safety.ADULT_AGE else 0.0
    return max(table["protein"].recommended, table["protein_per_kg"].recommended * counted_kg, as_adult)


def demand_of(
    who: safety.Circumstances,
    weight_kg: float,
    goal: Goal | None = None,
    learned_kcal: float | None = None,
    settings: Mapping[str, Setting] | None = None,
    extra_kcal: float = 0.0,
) -> Demand:
    """Energy is a nutritionist's, else the goal's, else the learned expenditure, else the formula's."""
    settings, formula_kcal = settings or {}, who.energy_need_kcal(weight_kg)
    if needs_full_energy(who):
        goal, learned_kcal, extra_kcal = None, None, 0.0
    spent_kcal, wished = learned_kcal or formula_kcal, {}
    energy_kcal, source = spent_kcal + extra_kcal, "learned" if learned_kcal else "eer"
    if who.age >= safety.ADULT_AGE and energy_kcal < who.intake_floor_kcal:
        energy_kcal, source = who.intake_floor_kcal, "floor"
    if goal and goal.energy_kcal:
        # A goal under the floor is a supervised one, which is meant as written.
        energy_kcal, source = (
            goal.energy_kcal + (extra_kcal if goal.energy_kcal >= who.intake_floor_kcal else 0),
            "goal",
        )
        scale = energy_kcal / goal.energy_kcal
        wished = {key: grams * scale for key in MACROS if (grams := getattr(goal, FOOD_KEYS[key]))}
    given = settings.get("energy")
    if given and not (needs_full_energy(who) and given.amount < formula_kcal - MAINTENANCE_MARGIN_KCAL):
        energy_kcal, source = given.amount, OVERRIDDEN
    losing = energy_kcal < spent_kcal + extra_kcal - MAINTENANCE_MARGIN_KCAL
    least_g = _least_protein_g(who, weight_kg, losing=losing)
    return Demand(stage_of(who), round(energy_kcal), source, least_g, wished, settings)


def targets_on(
    person: Person,
    day: date,
    learned_kcal: float | None = None,
    *,
    extra_kcal: float = 0.0,
    allowed: Collection[str] = tuple(Need.values),
    goal: Goal | None = None,
) -> Targets:
    """`allowed` is what the reader may see: targets would give away a pregnancy, an illness or a weight.

    `goal` is one that is not yet followed. It takes the place of the day's own, and of a nutritionist's energy.
    """
    who = safety.circumstances(person, day)
    if who.age < YOUNGEST_AGE:
        return Targets({}, {}, {}, {}, weight_is_assumed=False)
    if Need.NOTES not in allowed:
        who = replace(who, conditions=frozenset(), maternity=Maternity())
    weighed = table.latest_weight(person, day) if Need.BODY in allowed else None
    assumed_kg = weight_at_bmi(ASSUMED_CHILD_BMI if who.age < CHILD_AGE else ASSUMED_BMI, who.height_cm)
    holding = Override.objects.filter(holding_on(day), person=person).order_by("start_date", "created_at")
    overrides = {each.nutrient: each for each in holding if not (goal and each.nutrient == "energy")}
    if weighed and "energy" in overrides and day >= person.today():
        is_cut = overrides["energy"].amount < who.energy_need_kcal(weighed[1]) - MAINTENANCE_MARGIN_KCAL
        if is_cut and lightness_objection(person, day):
            del overrides["energy"]
    settings = {key: Setting(each.amount, each.is_ceiling) for key, each in overrides.items()}
    demand = demand_of(
        who, weighed[1] if weighed else assumed_kg, goal or goal_on(person, day), learned_kcal, settings, extra_kcal
    )
    by_key = targets_of(demand, active_encoders()[1])
    unset = [key for key in CLINICAL_TARGETS if who.needs_clinical_care and key not in overrides]
    withheld = {key: by_key.pop(key) for key in unset}
    in_force = {key: each for key, each in overrides.items() if by_key[key].source == OVERRIDDEN}
    return Targets(by_key, withheld, food_limits(demand.stage), in_force, weight_is_assumed=weighed is None)
