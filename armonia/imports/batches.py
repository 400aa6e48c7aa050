"""Writes to an import: beginning it, storing it, discarding it and undoing it. Each is all or nothing."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from bson import ObjectId
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from armonia.accounts.models import Person
from armonia.database import transactional
from armonia.diary import table
from armonia.imports import ledger, previews, uploads
from armonia.imports.leaving import restore
from armonia.imports.leaving.archive import Archive
from armonia.imports.models import Import, PreviewPage, SheetLayout
from armonia.imports.readers.merging import identity

PREVIEW_KEPT_FOR = timedelta(days=1)
MOST_PREVIEWS = 3


def begin(person: Person, files: Sequence[UploadedFile], password: str) -> Import:
    waiting = Import.objects.filter(person=person, stored_at=None).order_by("-created_at")
    for batch_id in waiting.values_list("pk", flat=True)[MOST_PREVIEWS - 1 :]:
        discard(batch_id)
    names: list[str] = []
    for number, file in enumerate(files, 1):
        names.append(f"{number}/{file.name}" if file.name in names else str(file.name))
    batch = Import.objects.create(person=person, file_names=names, sealed_password=uploads.seal(password))
    uploads.keep(batch, files)
    return batch


def _finish(batch: Import) -> None:
    PreviewPage.objects.filter(batch=batch.pk).delete()
    for signature, roles in batch.layouts.items():
        SheetLayout.objects.filter(person=batch.person, signature=signature).delete()
        SheetLayout.objects.create(person=batch.person, signature=signature, roles=roles)
    done = {"stored_at": timezone.now(), "sealed_password": "", "answers": {}, "layouts": {}, "preview": {}}
    Import.objects.filter(pk=batch.pk).update(**done)


def _first_touched(batch: Import) -> date | None:
    return batch.first_date - ledger.ZONE_REACH if batch.first_date else None


def _write(batch: Import, plan: ledger.Plan) -> None:
    batch.digests = b"".join(plan.digests)
    batch.save()
    ledger.carry_out(batch.person, plan)
    _finish(batch)
    table.rebuild(batch.person, _first_touched(batch))


@transactional
def store_previewed(batch_id: ObjectId) -> None:
    """Store exactly the rows shown. If the diary has changed so that they would differ, preview them afresh."""
    if batch := Import.objects.filter(pk=batch_id, stored_at=None).first():
        pages = list(PreviewPage.objects.filter(batch=batch_id).order_by("number"))
        shown, replaced = ledger.items_in(page for page in pages if page.is_new), batch.replaced
        offered = [*ledger.items_in(page for page in pages if not page.is_new), *shown]
        plan = previews.tally(batch, offered)
        adds = Counter(identity(item.record) for item in plan.new)
        if adds == Counter(identity(item.record) for item in shown) and batch.replaced == replaced:
            _write(batch, plan)
        else:
            batch.preview["is_outdated"] = True
            previews.stage(batch, offered)


@transactional
def store_unseen(batch: Import, offered: Sequence[ledger.Item]) -> None:
    """For the command line, which shows no preview. An import that changes nothing is not listed."""
    plan = previews.tally(batch, offered)
    if plan.insert:
        _write(batch, plan)


@transactional
def store_archive(batch: Import, archive: Archive) -> None:
    restore.require_empty(batch.person)
    previews.tally(batch, ledger.items_of(archive.records(), batch))
    batch.restored = restore.restore(batch.person, archive)
    batch.save()
    _finish(batch)
    table.rebuild(batch.person)


@transactional
def undo(batch_id: ObjectId) -> None:
    if batch := Import.objects.filter(pk=batch_id, stored_at__isnull=False).first():
        ledger.withdraw(batch)
        if batch.restored:
            restore.take_back(batch.person, batch.restored)
        batch.delete()
        table.rebuild(batch.person, None if batch.restored else _first_touched(batch))


@transactional
def _forget(batch_id: ObjectId) -> None:
    Import.objects.filter(pk=batch_id, stored_at=None).delete()
    PreviewPage.objects.filter(batch=batch_id).delete()


def discard(batch_id: ObjectId) -> None:
    """Erase the upload, and the import too unless it has been stored."""
    _forget(batch_id)
    uploads.erase(batch_id)


def erase_abandoned() -> None:
    waiting = Import.objects.filter(stored_at=None).values_list("pk", flat=True)
    found = {*uploads.waiting_batches(), *waiting}
    for batch_id in found - set(waiting.filter(created_at__gt=timezone.now() - PREVIEW_KEPT_FOR)):
        discard(batch_id)
