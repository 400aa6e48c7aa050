"""One client's visits and notes. The client sees the same page, without the notes and the flags."""

from datetime import date, timedelta
from typing import Any

import numpy as np
from bson import ObjectId
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armonia.accounts import profiles, safety
from armonia.accounts.access import Access, person_view
from armonia.accounts.choices import Condition, Need
from armonia.accounts.models import User
from armonia.diary import table
from armonia.diary.engine.series import average
from armonia.foods.nutrient_names import NUTRIENT_NAMES
from armonia.forms import submitted
from armonia.imports.leaving.deletion import delete_person
from dashboard.desk.flags import shown_to
from dashboard.desk.forms import NoteForm, VisitForm
from dashboard.desk.models import Note, Summary, Visit
from dashboard.desk.summaries import summarise
from dashboard.engine.smoothing import weight_trend
from dashboard.report.forms import ReportForm
from dashboard.sharing.grants import set_grant


def _held(access: Access) -> None:
    if access.is_owner:
        raise Http404


def _since(access: Access, visit_date: date) -> dict[str, Any]:
    series = table.series(access.person, visit_date, access.person.today() + timedelta(days=1))
    trend = weight_trend(series.weight_kg)
    known = trend[np.isfinite(trend)]
    return {
        "date": visit_date,
        "days": len(series) - 1,
        "change_kg": float(known[-1] - known[0]) if len(known) > 1 else None,
        "weigh_ins": int(np.isfinite(series.weight_kg).sum()),
        "eaten": average(series.intake_kcal) if access.may["diary"] else None,
    }


@person_view(write=None)
def client(request: HttpRequest, access: Access) -> HttpResponse:
    person, form = access.person, NoteForm(submitted(request))
    if form.is_bound:
        _held(access)
    if form.is_valid():
        Note.objects.create(person=person, author=access.user, date=person.today(), **form.cleaned_data)
        return redirect("desk:client", person.pk)
    visits = list(Visit.objects.filter(person=person).order_by("-date")) if access.may["body"] else []
    own = [visit for visit in visits if access.is_owner or visit.author_id == access.user.pk]
    context: dict[str, Any] = {
        "visits": visits,
        "since": _since(access, own[0].date) if own else None,
        "report": ReportForm(None, access),
    }
    if not access.is_owner:
        summary = Summary.objects.filter(person=person).first()
        summary = summary if summary and summary.is_current_for(person) else summarise(person)
        context |= {
            "form": form,
            "flags": shown_to(access, summary.flags),
            "low_nutrients": [NUTRIENT_NAMES.get(key, key) for key in summary.low_nutrients if access.may["diary"]],
            "notes": Note.objects.filter(person=person, author=access.user).order_by("-created_at"),
            "age": int(person.profile.age_on(person.today())),
        }
    return render(request, "desk/client.html", context)


@person_view(Need.BODY, write=None)
def add_visit(request: HttpRequest, access: Access) -> HttpResponse:
    _held(access)
    form = VisitForm(submitted(request), access)
    if not form.is_valid():
        return render(request, "desk/visit.html", {"form": form})
    Visit.objects.create(person=access.person, author=access.user, **form.cleaned_data)
    messages.success(request, _("Visit saved."))
    return redirect("desk:client", access.person.pk)


@person_view(write=None)
@require_POST
def delete(request: HttpRequest, access: Access, model: type[Visit | Note], record_id: ObjectId) -> HttpResponse:
    get_object_or_404(model, pk=record_id, person=access.person, author=access.user).delete()
    return redirect("desk:client", access.person.pk)


@person_view(Need.PROPOSE, write=None)
@require_POST
def gentle(request: HttpRequest, access: Access) -> HttpResponse:
    person, wanted = access.person, "on" in request.POST
    if not wanted and Condition.EATING_DISORDER in safety.circumstances(person, person.today()).conditions:
        messages.warning(request, _("It stays on while the health notes name an eating disorder."))
    else:
        profiles.update_profile(person, {"gentle_mode": wanted})
    return redirect("desk:client", person.pk)


@person_view(write=None)
@require_POST
def discharge(request: HttpRequest, access: Access) -> HttpResponse:
    """Give up a grant. A record with no account would then be nobody's, so it is deleted."""
    _held(access)
    if not User.objects.filter(person=access.person).exists():
        delete_person(access.person.pk)
    else:
        set_grant(access.person, access.user)
    return redirect("desk:caseload")
