"""The intake and targets pages."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from armonia.accounts.access import Access, person_view
from armonia.accounts.choices import Need
from armonia.errors import Refusal
from armonia.forms import submitted
from diets.menus.gaps import gap_foods
from diets.nutrition import intake_for, targets_for
from nutrients import overrides, pages
from nutrients.forms import OverrideForm


@person_view(Need.DIARY)
def intake(request: HttpRequest, access: Access) -> HttpResponse:
    period = pages.Period.asked(request.GET, access.person.today())
    found = intake_for(access.person, period.first, period.end, access.allowed)
    context = pages.intake_page(access, period, found) | {"suggestions": gap_foods(access, found)}
    return render(request, "nutrients/intake.html", context)


@person_view(Need.DIARY, write=Need.PROPOSE)
def targets(request: HttpRequest, access: Access) -> HttpResponse:
    person = access.person
    form = OverrideForm(submitted(request), access) if overrides.may_override(access) else None
    if request.method == "POST" and form is None:
        raise Http404
    if form and form.is_valid():
        try:
            form.save()
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The target is set."))
            return redirect("nutrients:targets", person.pk)
    context = pages.targets_page(access, targets_for(person, person.today(), access.allowed))
    context |= {"form": form, "overrides": overrides.current_overrides(person)}
    return render(request, "nutrients/targets.html", context)
