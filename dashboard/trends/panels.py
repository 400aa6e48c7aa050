"""The dashboard's content for one date range: each panel's sentence, then its figure."""

from collections.abc import Iterator
from typing import Any

from dash import dcc, html
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from armonia.accounts.units import number
from armonia.foods.engine.nutrients import NUTRIENTS
from armonia.foods.nutrient_names import NUTRIENT_NAMES
from dashboard.trends import sentences
from dashboard.trends.figures import Figure, Figures
from dashboard.trends.period import NUTRIENT_DAYS, Period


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
    yield _panel(_("Macronutrients"), figures.macros(), sentences.macros(period))
    yield _panel(_("Balance by weekday"), figures.weekdays(), _("Wider means more days. The dashed line is the mean."))
    for name, label, unit, scale in (
        ("fat_pct", _("Body fat"), "%", 1.0),
        ("muscle_kg", _("Muscle"), units.mass_unit, units.per_kg),
        ("waist_cm", _("Waist"), units.length_unit, units.per_cm),
        ("resting_bpm", _("Resting heart rate"), _("beats a minute"), 1.0),
    ):
        yield _panel(label, figures.measure(name, label, unit, scale))
    yield _panel(_("Steps"), figures.daily("steps", _("Steps"), ""))
    yield _panel(_("Sleep"), figures.daily("sleep_minutes", _("Sleep"), _("hours"), 1 / 60))
    yield _panel(_("Workouts"), figures.workouts())


def _nutrients(period: Period) -> Any:
    rows = [
        html.Li([html.Span(str(NUTRIENT_NAMES[key])), sentences.over(f"{number(mean.value, 1)} {unit}", mean)])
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
    answer = f"{sentences.trend(period, units)} {sentences.intake(period, units)}".strip()
    nothing = _("These dates hold no trend and no fully logged day. Try a longer range.")
    return [
        html.P(answer or nothing, className="answer", role="status"),
        _panel(_("Weight"), figures.weight(), " – ".join(dates)),
        _panel(_("Eaten and spent"), figures.energy(), f"{sentences.expenditure(period, units)} {weekly}"),
        _panel(_("Energy balance"), figures.balance(), sentences.balance(period, units)),
        html.Div([panel for panel in _small_panels(figures) if panel is not None], className="columns pairs"),
        _nutrients(period),
    ]
