"""A job's way from waiting to its end."""

import logging
import secrets
import traceback
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import Http404
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from armonia.accounts.access import authorise
from armonia.database import is_outage, mongo
from armonia.errors import Refusal
from armonia.jobs.kinds import kind_of, wake
from armonia.jobs.models import UNFINISHED, Job, Queue, State
from armonia.jobs.progress import Progress, Superseded
from armonia.wording import reason

logger = logging.getLogger(__name__)

DEAD_AFTER = timedelta(seconds=45)
MOST_ATTEMPTS = 3
KEPT_FOR = timedelta(days=30)


def claim(queue: str) -> Job | None:
    """Take the job that has waited longest. Two workers never get the same one."""
    running = {"state": str(State.RUNNING), "run_token": secrets.token_hex(16), "heartbeat_at": timezone.now()}
    found = mongo.get_collection(Job._meta.db_table).find_one_and_update(
        {"state": str(State.QUEUED), "queue": queue},
        {"$set": running, "$inc": {"attempts": 1}},
        sort=[("created_at", 1)],
    )
    return Job.objects.filter(pk=found["_id"]).first() if found else None


def run(job: Job) -> None:
    progress = Progress(job)
    try:
        with progress.heartbeat(), translation.override(job.language or settings.LANGUAGE_CODE):
            ending = _outcome(job, progress)
    except Superseded:
        return
    if progress.write(ending | {"finished_at": timezone.now()}) and ending["state"] == State.FAILED:
        _clean_up(job)


def _outcome(job: Job, progress: Progress) -> dict[str, Any]:
    try:
        kind = kind_of(job)
        if job.requested_by and job.person_id:
            authorise(job.requested_by, job.person_id, *kind.needs)
        return {"state": str(State.DONE), "percent": 100, "next_url": kind.work(job, progress) or ""}
    except Http404:
        return _failure(_("Access to this record has ended."), "Access ended")
    except Refusal as refusal:
        return _failure(reason(refusal), "Refused its input")
    except Exception as error:
        # After an outage the job stays as running, and so is revived.
        if isinstance(error, Superseded) or is_outage(error):
            raise
        # The frames but not the message, which may quote a health value.
        frames = traceback.extract_tb(error.__traceback__)
        logger.error("Job %s raised %s\n%s", job.kind, type(error).__name__, "".join(frames.format()))
        cause = f"{type(error).__name__} at {Path(frames[-1].filename).name}:{frames[-1].lineno}"
        return _failure(_("Something went wrong on our side. Nothing of yours was changed."), cause)


def _failure(message: str, cause: str) -> dict[str, Any]:
    return {"state": str(State.FAILED), "message": message, "cause": cause}


def _clean_up(job: Job) -> None:
    if clean_up := kind_of(job).clean_up:
        clean_up(job)


def cancel(job: Job) -> None:
    """A running job stops at its next report of progress."""
    unfinished = Job.objects.filter(pk=job.pk, state__in=UNFINISHED)
    if unfinished.update(state=State.CANCELLED, message="", finished_at=timezone.now()):
        _clean_up(job)


def can_retry(job: Job) -> bool:
    return job.state in (State.FAILED, State.CANCELLED) and kind_of(job).clean_up is None


def retry(job: Job) -> None:
    if can_retry(job):
        ended = Job.objects.filter(pk=job.pk, state=job.state)
        ended.update(state=State.QUEUED, attempts=0, percent=0, message="", cause="", finished_at=None)
        wake(job.queue)


def revive() -> None:
    """Queue again the jobs whose worker died, and wake workers whose message Redis lost."""
    now = timezone.now()
    dead = Job.objects.filter(state=State.RUNNING, heartbeat_at__lt=now - DEAD_AFTER)
    dead.filter(attempts__lt=MOST_ATTEMPTS).update(state=State.QUEUED, percent=0)
    for job in dead.all():
        failure = _failure(_("The job was interrupted again and again, so it was given up."), "Its worker kept dying")
        if dead.filter(pk=job.pk).update(finished_at=now, **failure):
            _clean_up(job)
    Job.objects.filter(state__in=set(State) - set(UNFINISHED), created_at__lt=now - KEPT_FOR).delete()
    for queue in Queue.values:
        if Job.objects.filter(state=State.QUEUED, queue=queue).exists():
            wake(queue)
