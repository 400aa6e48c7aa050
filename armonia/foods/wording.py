"""The engine's codes, in words."""

from django.utils.translation import gettext_lazy as _

SOURCES = {
    "sr28": _("USDA SR28"),
    "dish": _("Typical recipe, USDA SR28"),
    "off": _("Open Food Facts"),
    "own": _("Own food"),
    "recipe": _("Own recipe"),
}
FAULTS = {
    "negative": _("An amount is below zero."),
    "energy": _("No food has that much energy for its weight. Check the unit (kcal or kJ) and the weight."),
    "weight": _("The nutrients weigh more than the food."),
    "sugars": _("Sugars are part of the carbohydrate, so they cannot be more than it."),
    "saturated_fat": _("Saturated fat is part of the fat, so it cannot be more than it."),
    "mismatch": _("The energy does not fit the carbohydrate, protein and fat. Check the unit (kcal or kJ)."),
    "number": _("A cell is not a number, or the row has more cells than the header."),
    "repeated": _("An earlier row has the same name."),
    "empty": _("It has no figures."),
}
