from django.utils.translation import gettext as _

from armonia.accounts.units import Units
from armonia.charts import Chart, Dots, Layer, Line
from armonia.diary.engine.series import Floats, Series


def weight_chart(series: Series, trend_kg: Floats, units: Units) -> Chart:
    layers: list[Layer] = [Dots(_("Weighed"), series.dates, series.weight_kg), Line(_("Trend"), series.dates, trend_kg)]
    return Chart.of_weight(_("Weight and its trend"), layers, units)
