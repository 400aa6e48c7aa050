"""Upload, preview, result and undo."""

from bson import ObjectId
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from armonia.accounts.access import Access, person_view
from armonia.accounts.choices import Need
from armonia.forms import submitted
from armonia.imports import batches, display, review, tasks
from armonia.imports.forms import AnswersForm, UploadForm
from armonia.imports.models import Import
from armonia.imports.wording import worded
from armonia.jobs.kinds import kind_of
from armonia.jobs.models import Job
from armonia.tabular import limits

MOST_LISTED = 100


def _watch(access: Access, started: Job) -> str:
    return reverse("imports:progress", args=[access.person.pk, started.pk])


@person_view(Need.EDIT)
def start(request: HttpRequest, access: Access) -> HttpResponse:
    form = UploadForm(submitted(request), request.FILES if request.method == "POST" else None)
    is_htmx = "HX-Request" in request.headers
    if form.is_valid():
        batch = batches.begin(access.person, form.cleaned_data["files"], form.cleaned_data["password"])
        address = _watch(access, tasks.start(tasks.read, access, batch))
        return HttpResponseClientRedirect(address) if is_htmx else redirect(address)
    if is_htmx and form.is_bound:
        return render(request, "imports/errors.html", {"form": form})
    listed = Import.objects.filter(person=access.person).defer("preview", "restored", "digests").order_by("-created_at")
    context = {
        "form": form,
        "imports": [display.summary(batch) for batch in listed[:MOST_LISTED]],
        "doubts": review.doubtful_days(access.person).count(),
        "most_bytes": limits.UPLOAD_BYTES,
        "most_mb": limits.UPLOAD_BYTES // limits.MB,
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
    }
    return render(request, "imports/start.html", context)


@person_view(Need.EDIT)
def progress(request: HttpRequest, access: Access, job_id: ObjectId) -> HttpResponse:
    job = get_object_or_404(Job, person=access.person, pk=job_id, kind__startswith="import_")
    if job.next_url:
        return redirect(job.next_url)
    return render(request, "imports/progress.html", {"job": job, "title": kind_of(job).title})


@person_view(Need.EDIT)
def show(request: HttpRequest, access: Access, batch_id: ObjectId) -> HttpResponse:
    batch = get_object_or_404(Import, person=access.person, pk=batch_id)
    if running := tasks.running(batch):
        return redirect(_watch(access, running))
    context = display.summary(batch)
    if batch.stored_at:
        context |= {"doubts": review.doubtful_days(access.person).count(), "is_fresh": "fresh" in request.GET}
        return render(request, "imports/result.html", context)
    form = AnswersForm(batch, submitted(request), gentle=access.gentle)
    if form.is_valid():
        return redirect(_watch(access, tasks.start(tasks.read, access, batch, **form.changes())))
    notes = batch.preview
    context |= {
        "form": form,
        "notes": notes,
        "chart": display.weight_chart(batch, access),
        "failure": "failure" in notes and worded(notes["failure"]),
        "rejections": [
            (file, line, worded(why, gentle=access.gentle)) for file, line, why in notes.get("rejections", [])
        ],
    }
    return render(request, "imports/questions.html" if notes.get("is_open") else "imports/preview.html", context)


@person_view(Need.EDIT)
def rows(request: HttpRequest, access: Access, batch_id: ObjectId, kind: str, page: int) -> HttpResponse:
    batch = get_object_or_404(Import.objects.only("counts"), person=access.person, pk=batch_id)
    return render(request, "imports/rows.html", display.rows_page(batch, access, kind, min(page, limits.RECORDS)))


@person_view(Need.EDIT)
@require_POST
def confirm(request: HttpRequest, access: Access, batch_id: ObjectId) -> HttpResponse:
    batch = get_object_or_404(Import, person=access.person, pk=batch_id)
    if not batch.preview or batch.preview.get("is_open"):
        return redirect("imports:show", access.person.pk, batch.pk)
    return redirect(_watch(access, tasks.start(tasks.store, access, batch)))


@person_view(Need.EDIT)
@require_POST
def discard(request: HttpRequest, access: Access, batch_id: ObjectId) -> HttpResponse:
    batches.discard(get_object_or_404(Import, person=access.person, pk=batch_id).pk)
    return redirect("imports:start", access.person.pk)


@person_view(Need.EDIT)
@require_POST
def undo(request: HttpRequest, access: Access, batch_id: ObjectId) -> HttpResponse:
    batch = get_object_or_404(Import, person=access.person, pk=batch_id, stored_at__isnull=False)
    return redirect(_watch(access, tasks.start(tasks.undo, access, batch)))
