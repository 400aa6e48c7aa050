from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armonia.forms import DateField

EARLIEST_YEAR, LATEST_YEAR = 1950, 2100


class RangeForm(forms.Form):
    """Both days are included."""

    first = DateField(label=_("From"))
    last = DateField(label=_("To"))

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if not (first and last and first.year >= EARLIEST_YEAR and last.year <= LATEST_YEAR):
            self.errors.clear()
            raise forms.ValidationError(_("Choose two dates between the years 1950 and 2100."))
        if first > last:
            raise forms.ValidationError(_("The range must start before it ends."))
        return self.cleaned_data
