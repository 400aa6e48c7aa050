from functools import partial
from io import BytesIO
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armonia.database import transactional
from armonia.errors import Refusal
from armonia.jobs.kinds import job
from armonia.jobs.models import Job
from armonia.jobs.progress import Progress
from armonia.tabular.files import File
from screening import analyses, versions
from screening.models import Study
from screening.tables.surveys import read_batch, read_survey
from screening.tables.trials import read_trial


def file_of(name: str, content: bytes) -> File:
    return File(name, len(content), partial(BytesIO, content))


def _forget(queued: Job) -> None:
    Study.objects.filter(pk=queued.arguments["study"], finished_at=None).delete()


def _waiting(queued: Job) -> Study | None:
    """None where an earlier run of the job has finished it."""
    study = Study.objects.filter(pk=queued.arguments["study"]).first()
    if study is None:
        raise Refusal(_("The table was deleted."))
    return None if study.finished_at else study


def _file(study: Study) -> File:
    return file_of(study.file_name, bytes(study.content))


def _finish(study: Study, findings: dict[str, Any]) -> bool:
    unfinished = Study.objects.filter(pk=study.pk, finished_at=None)
    return bool(unfinished.update(content=b"", findings=findings, finished_at=timezone.now()))


@job("screening.batch", _("Screening a table"), clean_up=_forget)
def batch(queued: Job, progress: Progress) -> str:
    if study := _waiting(queued):
        _finish(study, analyses.screen_batch(read_batch(_file(study)), progress))
    return reverse("screening:study", args=[queued.arguments["study"]])


@job("screening.effects", _("Estimating a habit's effect"), clean_up=_forget)
def effects(queued: Job, progress: Progress) -> str:
    if study := _waiting(queued):
        _finish(study, analyses.analyse_effects(read_trial(_file(study), **study.options), progress))
    return reverse("screening:study", args=[queued.arguments["study"]])


@transactional
def _keep_version(study: Study, trained: dict[str, Any]) -> None:
    if _finish(study, {}):
        versions.add(**trained)


@job("screening.retrain", _("Retraining the screening model"), clean_up=_forget)
def retrain(queued: Job, progress: Progress) -> str:
    if study := _waiting(queued):
        _keep_version(study, analyses.retrain(read_survey(_file(study)), study.options["population"], progress))
    return reverse("screening:models")
