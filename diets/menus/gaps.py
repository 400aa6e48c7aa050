"""The intake page's foods that would close a gap."""

from armonia.accounts.access import Access
from diets.menus import rules
from diets.menus.engine.suggestions import Suggestion, suggestions
from diets.menus.kitchen import kitchen_of
from diets.menus.wording import food_name
from nutrients.engine.needs import Kind, food_limits
from nutrients.engine.targets import OVERRIDDEN
from nutrients.intake import Intake
from nutrients.targets import stage_of

MOST_GAPS = 6


def gap_foods(access: Access, intake: Intake) -> list[tuple[str, list[tuple[str, Suggestion]]]]:
    """None for a reader who may not see the allergies, nor for someone whose menus come from a nutritionist."""
    if not (intake.gaps and access.may["notes"]):
        return []
    kitchen = kitchen_of(access.person)
    if rules.making_objection(kitchen.who, from_nutritionist=not access.is_owner):
        return []
    targets = [each.target for each in intake.readings.values() if each.target]
    ceilings = {each.key: each.amount for each in targets if each.kind == Kind.CEILING and each.source == OVERRIDDEN}
    eaten = {key: each.average or 0.0 for key, each in intake.readings.items()}
    room = {key: limit - eaten.get(key, 0.0) for key, limit in (food_limits(stage_of(kitchen.who)) | ceilings).items()}
    gaps = [gap.target for gap in intake.gaps[:MOST_GAPS] if gap.target]
    return [
        (gap.key, [(food_name(each.ingredient.name), each) for each in suggestions(gap, kitchen.restrictions, room)])
        for gap in gaps
    ]
