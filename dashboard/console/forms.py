from django import forms
from django.utils.translation import gettext_lazy as _

from armonia.accounts.choices import Role
from armonia.accounts.models import User
from avatar.versions import LONGEST_INTERVAL_HOURS


class ScheduleForm(forms.Form):
    is_on = forms.BooleanField(label=_("Retrain stale avatars on a schedule"), required=False)
    every_hours = forms.IntegerField(label=_("Hours between runs"), min_value=1, max_value=LONGEST_INTERVAL_HOURS)


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role)


class NewAccountForm(RoleForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    email = forms.EmailField(label=_("E-mail"), max_length=254)
    field_order = ["name", "email", "role"]
    TAKEN = _("There is already an account with this address.")

    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if User.objects.filter(email=email).exists():
            raise forms.ValidationError(self.TAKEN)
        return email
