from typing import Any

from bson import ObjectId
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armonia.accounts.access import Access, person_view
from armonia.accounts.choices import Need
from armonia.diary import entries
from armonia.diary.forms import MealForm, SaveMealForm
from armonia.diary.models import SavedMeal
from armonia.diary.views.entries import added_to
from armonia.diary.views.writing import Done, asked_day, asked_meal, respond
from armonia.forms import submitted


@person_view(Need.DIARY, Need.EDIT)
def listing(request: HttpRequest, access: Access) -> HttpResponse:
    meals = SavedMeal.objects.filter(person=access.person).order_by("name")
    return render(request, "diary/saved_meals.html", {"saved_meals": meals})


@person_view(Need.DIARY, Need.EDIT)
def save(request: HttpRequest, access: Access) -> HttpResponse:
    def write(data: dict[str, Any]) -> Done:
        day = asked_day(request, access)
        entries.save_meal(access.person, day, asked_meal(request, access), data["name"])
        messages.success(request, _("Saved. It is offered whenever you add food."))
        return Done(day)

    return respond(request, SaveMealForm(access, submitted(request)), write, title=_("Save this meal"))


@require_POST
@person_view(Need.DIARY)
def log(request: HttpRequest, access: Access, saved_id: ObjectId) -> HttpResponse:
    get_object_or_404(SavedMeal, person=access.person, pk=saved_id)

    def write(data: dict[str, Any]) -> Done:
        change = entries.log_saved_meal(access.person, data["date"], data["meal"], saved_id, key=data["key"])
        return Done(data["date"], change, added_to(data["meal"]))

    return respond(request, MealForm(access, request.POST), write)


@require_POST
@person_view(Need.DIARY)
def delete(request: HttpRequest, access: Access, saved_id: ObjectId) -> HttpResponse:
    get_object_or_404(SavedMeal, person=access.person, pk=saved_id).delete()
    return redirect("diary:saved_meals", access.person.pk)
