"""Comparing, copying and deleting saved plans."""

from bson import ObjectId
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armonia.accounts.access import Access
from armonia.accounts.choices import Need
from diets import plans
from diets.charts import comparison_chart
from diets.models import Template
from diets.outcome import ending_of
from diets.subject import subject_of
from diets.vetting import terms_of, vet
from diets.views.guard import plan_or_404, plan_view

MOST_COMPARED = 4


@plan_view()
def compare(request: HttpRequest, access: Access) -> HttpResponse:
    ids = list(dict.fromkeys(request.GET.getlist("plan")))
    if not (1 <= len(ids) <= MOST_COMPARED and all(map(ObjectId.is_valid, ids))):
        messages.warning(request, _("Tick from one to four plans to compare."))
        return redirect("diets:plans", access.person.pk)
    chosen = [plan_or_404(access, ObjectId(each)) for each in ids]
    subjects = {start: subject_of(access, start) for start in {plan.start_date for plan in chosen}}
    rows, curves = [], []
    for plan in chosen:
        vetted = vet(subjects[plan.start_date], plan.phases, terms_of(plan))
        if vetted.objection:
            rows.append({"plan": plan, "objection": vetted.objection})
        else:
            intake = float(vetted.regimen.intake_kcal.mean())
            rows.append({"plan": plan, "intake_kcal": intake, "ending": ending_of(vetted.forecast)})
            curves.append((plan.name, vetted.forecast))
    subject = subjects[chosen[0].start_date]
    chart = comparison_chart(subject, curves, bands=True) if curves else ""
    return render(request, "diets/compare.html", {"rows": rows, "chart": chart, "subject": subject})


@plan_view(write=None)
@require_POST
def copy(request: HttpRequest, access: Access, plan_id: ObjectId) -> HttpResponse:
    plan = plan_or_404(access, plan_id)
    if not access.may_plan:
        raise Http404
    return redirect("diets:plan", access.person.pk, plans.copy_plan(access, plan).pk)


@plan_view(write=None)
@require_POST
def delete(request: HttpRequest, access: Access, plan_id: ObjectId) -> HttpResponse:
    plan = plan_or_404(access, plan_id)
    if not plans.may_delete(access, plan):
        raise Http404
    plan.delete()
    messages.success(request, _("Plan deleted."))
    return redirect("diets:plans", access.person.pk)


@plan_view(write=Need.PROPOSE)
@require_POST
def delete_template(request: HttpRequest, access: Access, template_id: ObjectId) -> HttpResponse:
    get_object_or_404(Template, holder=access.user, pk=template_id).delete()
    return redirect("diets:plans", access.person.pk)
