from django import template

from armonia.accounts.access import Access
from armonia.accounts.units import NBSP, number
from nutrients.engine.targets import UNITS
from nutrients.wording import NAMES, SOURCES, VERDICTS

register = template.Library()


@register.filter
def nutrient_name(key: str) -> object:
    return NAMES[key]


@register.filter
def target_source(code: str) -> object:
    return SOURCES[code]


@register.filter
def verdict(code: str) -> object:
    return VERDICTS[code]  # type: ignore[index]


@register.simple_tag
def nutrient_amount(access: Access, key: str, amount: float | None) -> str:
    """With its unit. Energy is in the person's own, and hidden in gentle mode."""
    if amount is None:
        return "–"
    if key == "energy":
        return "" if access.gentle else access.units.energy(amount)
    decimals = 0 if amount >= 50 else 1 if amount >= 2 else 2
    return NBSP.join([number(amount, decimals), *UNITS[key].replace("ug", "µg").split()])
