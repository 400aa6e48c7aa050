"""The admin's page of food tables."""

from bson import ObjectId
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from armonia.accounts.access import role_view, signed_in
from armonia.accounts.choices import Role
from armonia.foods.engine.catalogue import built_in
from armonia.foods.forms import TableForm
from armonia.foods.models import Product, Table
from armonia.foods.tasks import load_table, remove_table, uploads
from armonia.forms import submitted
from armonia.jobs.models import Queue


@role_view(Role.ADMIN)
def sources(request: HttpRequest) -> HttpResponse:
    form = TableForm(submitted(request), request.FILES or None)
    if form.is_valid():
        file, name, credit = (form.cleaned_data[field] for field in ("file", "name", "credit"))
        upload = str(uploads().upload_from_stream(file.name, file))
        queued = load_table.start(None, signed_in(request), Queue.BULK, upload=upload, name=name, credit=credit)
        return redirect("jobs:show", queued.pk)
    tables = list(Table.objects.order_by("name"))
    context = {
        "form": form,
        "tables": tables,
        "built_in": len(built_in()),
        "total": len(built_in()) + sum(table.food_count for table in tables),
        "products": Product.objects.count(),
        "looks_up": bool(settings.OPEN_FOOD_FACTS_URL),
    }
    return render(request, "foods/sources.html", context)


@require_POST
@role_view(Role.ADMIN)
def remove(request: HttpRequest, table_id: ObjectId) -> HttpResponse:
    remove_table(get_object_or_404(Table, pk=table_id))
    return redirect("foods:sources")
