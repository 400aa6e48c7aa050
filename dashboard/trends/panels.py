"""The dashboard's content for one date range: each panel's sentence, then its figure."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from dash import dcc, html
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from armonia.accounts.units import Units, number
from armonia.diary.engine.series import Average, average
from armonia.foods.engine.nutrients import NUTRIENTS
from armonia.foods.nutrient_names import NUTRIENT_NAMES
from dashboard.trends.figures import Figure, Figures
from dashboard.trends.period import NUTRIENT_DAYS, Period


def _over(amount: str, mean: Average) -> str:
    return ngettext("%(amount)s over %(days)s day", "%(amount)s over %(days)s days", mean.days) % {
        "amount": amount,
        "days": number(mean.days),
    }


def _answer(period: Period, units: Units) -> str:
    trend, sentences = period.trend_kg[np.isfinite(period.trend_kg)], []
    if len(trend) > 1:
        ends = {"first": units.weight(trend[0]), "last": units.weight(trend[-1])}
        change = {"change": units.mass(trend[-1] - trend[0], signed=True)}
        sentences.append(_("The trend went from %(first)s to %(last)s (%(change)s).") % (ends | change))
    if eaten := average(period.series.intake_kcal):
        sentences.append(_("Intake averaged %s that were fully logged.") % _over(units.energy(eaten.value), eaten))
    return " ".join(sentences) or _("These dates hold no trend and no fully logged day. Try a longer range.")


def _energy_note(period: Period, units: Units) -> str:
    spent, series = average(period.expenditure_kcal), period.series
    if spent is None:
        return ""
    note = _("Recorded expenditure averaged %s.") % _over(units.energy(spent.value), spent)
    if assumed := int((np.isfinite(series.intake_kcal) & (series.has_band == 0)).sum()):
        note += " " + ngettext(
            "On %d day without a band, activity is assumed from the profile.",
            "On %d days without a band, activity is assumed from the profile.",
            assumed,
        ) % (assumed)
    return note


def _balance_note(period: Period, units: Units) -> str:
    mean, bias = average(period.series.balance_kcal), period.bias
    if mean is None:
        return ""
    note = _("The recorded balance averaged %s.") % _over(units.energy(mean.value, signed=True), mean)
    if bias is None:
        return f"{note} {_('Three weeks of meals and weigh-ins would show how far it can be believed.')}"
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


def _macros_note(period: Period) -> str:
    series = period.series
    named = ((_("Carbohydrate"), series.carb_g), (_("Protein"), series.protein_g), (_("Fat"), series.fat_g))
    means = [(label, mean) for label, grams in named if (mean := average(grams))]
    return " ".join(f"{label}: {_over(f'{number(mean.value)} g', mean)}." for label, mean in means)


def _key(trace: Figure) -> Any:
    """An entry of the legend, which is drawn as on every other chart, and wraps on a phone as Plotly's does not."""
    look = trace.get("marker") or trace["line"]
    kind = {"markers": "dots", "lines": "line"}.get(trace.get("mode", ""), "bars")
    faint = look.get("symbol") == "circle-open"
    style = {"color": look["color"], "opacity": 0.4 if faint else look.get("opacity", 1)}
    return html.Span([html.I(className=f"key {kind}", style=style), trace["name"]])


def _panel(title: str, figure: Figure | None, note: str = "") -> Any:
    if figure is None:
        return None
    graph = dcc.Graph(figure=figure, config={"displayModeBar": False}, responsive=True, style={"height": "15rem"})
    chart = [
        html.Div(figure["layout"]["meta"]["unit"]),
        html.Div(graph, role="img", **{"aria-label": title}),
        html.Figcaption([_key(trace) for trace in figure["data"] if len(figure["data"]) > 1]),
    ]
    parts = [html.H2(title), html.P(note, className="basis") if note else None, html.Figure(chart, className="chart")]
    return html.Section(parts, className="panel")


def _small_panels(figures: Figures) -> Iterator[Any]:
    period, units = figures.period, figures.units
    yield _panel(_("Macronutrients"), figures.macros(), _macros_note(period))
    yield _panel(_("Balance by weekday"), figures.weekdays(), _("Wider means more days. The dashed line is the mean."))
    for name, label, unit, scale in (
        ("fat_pct", _("Body fat"), "%", 1.0),
        ("muscle_kg", _("Muscle"), units.mass_unit, units.per_kg),
        ("waist_cm", _("Waist"), "cm", 1.0),
        ("resting_bpm", _("Resting heart rate"), _("beats a minute"), 1.0),
    ):
        yield _panel(label, figures.measure(name, label, unit, scale))
    yield _panel(_("Steps"), figures.daily("steps", _("Steps"), ""))
    yield _panel(_("Sleep"), figures.daily("sleep_minutes", _("Sleep"), _("hours"), 1 / 60))
    yield _panel(_("Workouts"), figures.workouts())


def _nutrients(period: Period) -> Any:
    rows = [
        html.Li([html.Span(str(NUTRIENT_NAMES[key])), _over(f"{number(mean.value, 1)} {unit}", mean)])
        for key, unit in NUTRIENTS.items()
        if (mean := period.nutrients.get(key))
    ]
    note = _("A day's average of what is known, in the range's last %d days. Foods with no value add nothing.")
    parts = [html.Summary(_("Other nutrients")), html.P(note % NUTRIENT_DAYS, className="basis")]
    return html.Details([*parts, html.Ul(rows, className="rows")], className="panel") if rows else None


def panels(figures: Figures) -> list[Any]:
    period, units = figures.period, figures.units
    dates = [date_format(day, "j M Y") for day in (period.series.start, period.series.dates[-1])]
    weekly = _("Each bar is a week's daily average.") if figures.bar_days > 1 else ""
    return [
        html.P(_answer(period, units), className="answer", role="status"),
        _panel(_("Weight"), figures.weight(), " – ".join(dates)),
        _panel(_("Eaten and spent"), figures.energy(), f"{_energy_note(period, units)} {weekly}"),
        _panel(_("Energy balance"), figures.balance(), _balance_note(period, units)),
        html.Div([panel for panel in _small_panels(figures) if panel is not None], className="columns pairs"),
        _nutrients(period),
    ]
