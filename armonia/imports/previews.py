"""Reading an upload into a preview: what would be added, what is already there and what was rejected."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from armonia.database import transactional
from armonia.diary.engine.records import WeighIn
from armonia.imports import ledger
from armonia.imports.leaving.archive import Archive
from armonia.imports.leaving.restore import require_empty
from armonia.imports.models import Import, PreviewPage, SheetLayout
from armonia.imports.readers.merging import last_dates, merge
from armonia.imports.readers.reading import Options, Question, Reading
from armonia.imports.readers.upload import read_upload
from armonia.tabular.files import File

ROWS_A_PAGE = 50
MOST_LISTED = 1000
MOST_CHART_POINTS = 400


def remembered_layouts(batch: Import) -> dict[str, list[str]]:
    return dict(SheetLayout.objects.filter(person=batch.person).values_list("signature", "roles")) | batch.layouts


def _question(question: Question, answer: str = "") -> dict[str, Any]:
    choices = [[value, words.as_json()] for value, words in question.choices.items()]
    return {"key": question.key, "words": question.words.as_json(), "choices": choices, "answer": answer}


def _notes(reading: Reading) -> dict[str, Any]:
    return {
        "is_open": bool(reading.questions),
        "questions": [*map(_question, reading.questions.values()), *(_question(*a) for a in reading.answered.values())],
        "sheets": [vars(sheet) for sheet in {sheet.signature: sheet for sheet in reading.sheets}.values()][:20],
        "rejections": [[row.file, row.line, row.words.as_json()] for row in reading.rejections[:MOST_LISTED]],
        "unknown_files": reading.unknown_files[:MOST_LISTED],
    }


def tally(batch: Import, offered: Sequence[ledger.Item]) -> ledger.Plan:
    """Plan what the offered records would change, and put the figures on the unsaved `batch`."""
    records = [item.record for item in offered]
    batch.first_date = min((record.date for record in records), default=None)
    batch.last_dates = {source: date.isoformat() for source, date in last_dates(records).items()}
    plan = ledger.plan_for(batch, offered)
    fates = {fate: Counter(item.kind for item in getattr(plan, fate)) for fate in ("new", "known", "replaced")}
    batch.counts = {
        name: {fate: counts[kind] for fate, counts in fates.items()}
        for name, kind in ledger.KINDS.items()
        if any(counts[kind] for counts in fates.values())
    }
    return plan


@transactional
def stage(batch: Import, offered: Sequence[ledger.Item]) -> None:
    plan = tally(batch, offered)
    weights = [[str(i.record.date), i.record.weight_kg] for i in plan.new if isinstance(i.record, WeighIn)]
    batch.preview["weights"] = weights[:: len(weights) // MOST_CHART_POINTS + 1]
    figures = ("first_date", "last_dates", "zones", "counts", "rejected", "preview")
    changed = {name: getattr(batch, name) for name in figures}
    if not Import.objects.filter(pk=batch.pk, stored_at=None).update(**changed):
        return
    PreviewPage.objects.filter(batch=batch.pk).delete()
    pages, numbers = [], Counter[tuple[bool, str]]()
    for is_new, items in ((True, plan.new), (False, plan.known)):
        for document in ledger.packed(items, ROWS_A_PAGE):
            numbers[key := (is_new, document["kind"])] += 1
            pages.append(
                PreviewPage(person=batch.person, batch=batch.pk, is_new=is_new, number=numbers[key], **document)
            )
    PreviewPage.objects.bulk_create(pages)


def offer(batch: Import, reading: Reading) -> list[ledger.Item]:
    """A reading's records, with its notes put on the unsaved `batch`."""
    merged = merge([] if reading.questions else reading.parts)
    batch.preview = _notes(reading) | {"duplicates": merged.duplicates}
    batch.rejected = len(reading.rejections)
    batch.zones = dict.fromkeys(reading.zoned_sources, str(reading.options.zone))
    return ledger.items_of(merged.records, batch)


def prepare(batch: Import, files: Sequence[File], report: Callable[[str], None]) -> None:
    person = batch.person
    if archive := Archive.among(files, person, batch.pk):
        require_empty(person)
        batch.preview = {"is_archive": True, "others": archive.other_count()}
        stage(batch, ledger.items_of(archive.records(), batch))
    else:
        options = Options(person.zone, person.today(), answers=batch.answers, layouts=remembered_layouts(batch))
        stage(batch, offer(batch, read_upload(files, options, report)))
