from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armonia.accounts.access import Access
from armonia.forms import DateField, NumberField
from nutrients.engine.samples import LARGEST_SEED
from nutrients.engine.targets import UNITS
from nutrients.overrides import Unusual, set_override
from nutrients.wording import NAMES, SECTIONS


class OverrideForm(forms.Form):
    nutrient = forms.ChoiceField(label=_("Nutrient"))
    amount = NumberField(label=_("Amount a day"), min_value=0.01, max_value=50_000)
    is_ceiling = forms.BooleanField(label=_("It is a ceiling, not an amount to reach"), required=False)
    start_date = DateField(label=_("From"))
    note = forms.CharField(label=_("Note for the client"), max_length=300)
    # Shown only once an amount has been questioned, so that it is never ticked out of habit.
    is_meant = forms.BooleanField(label=_("I mean this amount"), required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, access: Access) -> None:
        super().__init__(data, initial={"start_date": access.person.today()})
        self.access = access
        units = UNITS | {"energy": access.units.energy_unit}
        self.fields["nutrient"].choices = [  # type: ignore[attr-defined]
            (title, [(key, f"{NAMES[key]} ({units[key].replace('ug', 'µg')})") for key in keys])
            for title, keys in SECTIONS
        ]

    def save(self) -> None:
        data = self.cleaned_data
        scale = self.access.units.per_kcal if data["nutrient"] == "energy" else 1.0
        try:
            set_override(self.access, **data | {"amount": data["amount"] / scale})
        except Unusual:
            self.fields["is_meant"].widget = forms.CheckboxInput()
            raise


class RetrainForm(forms.Form):
    seed = forms.IntegerField(
        label=_("Seed"),
        min_value=0,
        max_value=LARGEST_SEED,
        help_text=_("It decides the simulated people, the search and the first weights."),
    )
    effort = forms.ChoiceField(label=_("Search"), choices=[("full", _("Full")), ("quick", _("Quick trial"))])
