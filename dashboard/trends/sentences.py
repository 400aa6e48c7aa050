"""A period in words, for the dashboard and the report. Each is empty where there is nothing to say."""

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from armonia.accounts.units import Units, number
from armonia.diary.engine.series import Average, average
from dashboard.trends.period import Period


def over(amount: str, mean: Average) -> str:
    return ngettext("%(amount)s over %(days)s day", "%(amount)s over %(days)s days", mean.days) % {
        "amount": amount,
        "days": number(mean.days),
    }


def trend(period: Period, units: Units) -> str:
    known = period.trend_kg[np.isfinite(period.trend_kg)]
    if len(known) < 2:
        return ""
    # Rounded first, so that the three figures agree as they are shown.
    first, last = (known[[0, -1]] * units.per_kg).round(1) / units.per_kg
    shown = {"first": units.weight(first), "last": units.weight(last), "change": units.mass(last - first, signed=True)}
    return _("The trend went from %(first)s to %(last)s (%(change)s).") % shown


def intake(period: Period, units: Units) -> str:
    eaten = average(period.series.intake_kcal)
    return _("On fully logged days, intake averaged %s.") % over(units.energy(eaten.value), eaten) if eaten else ""


def expenditure(period: Period, units: Units) -> str:
    spent, series = average(period.expenditure_kcal), period.series
    if spent is None:
        return ""
    note = _("Recorded expenditure averaged %s.") % over(units.energy(spent.value), spent)
    if assumed := int((np.isfinite(series.intake_kcal) & (series.has_band == 0)).sum()):
        note += " " + ngettext(
            "On %d day without a band, activity is assumed from the profile.",
            "On %d days without a band, activity is assumed from the profile.",
            assumed,
        ) % (assumed)
    return note


def balance(period: Period, units: Units) -> str:
    mean, bias = average(period.series.balance_kcal), period.bias
    if mean is None:
        return ""
    note = _("The recorded balance averaged %s.") % over(units.energy(mean.value, signed=True), mean)
    if bias is None:
        return note + " " + _("Three weeks of meals and weigh-ins would show how far it can be believed.")
    values = {"bias": units.energy(abs(bias.kcal)), "margin": units.energy(bias.margin_kcal), "weeks": bias.weeks}
    if abs(bias.kcal) <= bias.margin_kcal:
        verdict = _("Over %(weeks)d weeks the scale agrees with it, give or take %(margin)s a day.")
    elif bias.kcal < 0:
        verdict = _(
            "Over %(weeks)d weeks the scale shows that it reads %(bias)s a day too low, give or take %(margin)s: "
            "activity is overstated, or food goes unlogged. Forecasts allow for that."
        )
    else:
        verdict = _(
            "Over %(weeks)d weeks the scale shows that it reads %(bias)s a day too high, give or take %(margin)s: "
            "expenditure is understated, or portions are overstated. Forecasts allow for that."
        )
    return f"{note} {verdict % values}"


def macros(period: Period) -> str:
    series = period.series
    named = ((_("Carbohydrate"), series.carb_g), (_("Protein"), series.protein_g), (_("Fat"), series.fat_g))
    means = [(label, mean) for label, grams in named if (mean := average(grams))]
    return " ".join(f"{label}: {over(f'{number(mean.value)} g', mean)}." for label, mean in means)
