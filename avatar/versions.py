"""Which version of an avatar is in use, and when avatars are retrained."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from bson import ObjectId
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armonia.accounts.models import Person
from armonia.database import mongo, transactional
from armonia.errors import Refusal
from armonia.jobs.kinds import wake
from armonia.jobs.models import Job, Queue, State
from avatar.models import Schedule, Standing, Trainable, Verdict, Version

# Besides the one in use.
KEPT_VERSIONS = {Trainable.AVATAR.value: 30, Trainable.PAPER.value: 3}
LONGEST_INTERVAL_HOURS = 24 * 30
SCHEDULE_ID = ObjectId("0" * 23 + "1")


def history(person: Person, model: str = Trainable.AVATAR) -> QuerySet[Version]:
    """Newest first, without their arrays."""
    return Version.objects.filter(person=person, model=model).defer("arrays").order_by("-number")


def standing_of(person: Person, model: str = Trainable.AVATAR) -> Standing | None:
    return Standing.objects.filter(person=person, model=model).first()


def active(person: Person, model: str = Trainable.AVATAR) -> Version | None:
    standing = standing_of(person, model)
    return standing.active if standing else None


@transactional
def note_attempt(person: Person, model: str, data_revision: int) -> Standing:
    """Writing the standing also makes two trainings of one person collide, so that one runs again."""
    key = {"person_id": person.pk, "model": str(model)}
    update = {"$set": {"data_revision": data_revision, "tried_at": timezone.now()}}
    update["$setOnInsert"] = {"active_id": None, "is_pinned": False}
    mongo.get_collection(Standing._meta.db_table).update_one(key, update, upsert=True, session=mongo.session)
    return Standing.objects.get(person=person, model=model)


def _verdict(version: Version, standing: Standing) -> Verdict:
    if not version.passed_gates:
        return Verdict.FAILED_GATES
    own, rival = version.held_out_rmse_kg, version.rival_rmse_kg
    if own is not None and rival is not None and own > rival:
        return Verdict.SCORED_WORSE
    return Verdict.HELD_BACK if standing.is_pinned else Verdict.ACCEPTED


@transactional
def submit(version: Version) -> Version:
    """Store a new version. It goes into use if it passes the gates and is no worse on the same held-out days."""
    standing = note_attempt(version.person, version.model, version.data_revision)
    earlier = history(version.person, version.model)
    version.number = 1 + (earlier.values_list("number", flat=True).first() or 0)
    version.verdict = _verdict(version, standing)
    version.save()
    if version.verdict == Verdict.ACCEPTED:
        standing.active = version
        standing.save(update_fields=["active"])
    earlier.filter(number__lte=version.number - KEPT_VERSIONS[version.model]).exclude(pk=standing.active_id).delete()
    return version


def roll_back(version: Version) -> None:
    """Put a version into use and pin it there."""
    if not version.passed_gates:
        raise Refusal(_("That version failed a gate, so it cannot be put into use."))
    Standing.objects.filter(person=version.person, model=version.model).update(active=version, is_pinned=True)


def release(person: Person, model: str = Trainable.AVATAR) -> None:
    """Let training replace the pinned version again, starting with the next run."""
    Standing.objects.filter(person=person, model=model, is_pinned=True).update(is_pinned=False, data_revision=0)


def stale_ids() -> list[ObjectId]:
    """Those whose records or profile have changed since their last training. A pinned avatar is left alone."""
    rows = Standing.objects.filter(model=Trainable.AVATAR).values_list("person_id", "data_revision", "is_pinned")
    seen = {person_id: (revision, is_pinned) for person_id, revision, is_pinned in rows}

    def is_stale(person_id: ObjectId, revision: int, days_are_stale: bool) -> bool:
        seen_revision, is_pinned = seen.get(person_id, (0, False))
        return not is_pinned and (days_are_stale or seen_revision != revision)

    people = Person.objects.filter(data_revision__gt=0).values_list("pk", "data_revision", "days_are_stale")
    return [row[0] for row in people if is_stale(*row)]


def stale_people() -> list[Person]:
    return list(Person.objects.filter(pk__in=stale_ids()))


def retrain(people: Iterable[Person]) -> list[Job]:
    """On the bulk queue, so that nobody who is waiting for a job of their own is held up.

    The jobs of one run share their `created_at`. Someone whose job is already waiting keeps that one.
    """
    from avatar.tasks import train

    fields, now = {"kind": train.name, "queue": Queue.BULK}, timezone.now()
    waiting = {job.person_id: job for job in Job.objects.filter(state=State.QUEUED, **fields)}
    jobs = [waiting.get(person.pk) or Job(person=person, created_at=now, **fields) for person in people]
    if Job.objects.bulk_create([job for job in jobs if job.person_id not in waiting]):
        wake(Queue.BULK)
    return jobs


def schedule() -> Schedule:
    return Schedule.objects.get_or_create(pk=SCHEDULE_ID)[0]


def set_schedule(*, is_on: bool, every_hours: int) -> None:
    if not 1 <= every_hours <= LONGEST_INTERVAL_HOURS:
        raise Refusal(
            _("Retraining can run from every hour to every %(most)d hours.") % {"most": LONGEST_INTERVAL_HOURS}
        )
    Schedule.objects.filter(pk=schedule().pk).update(is_on=is_on, every_hours=every_hours)


def next_run_at(now: datetime) -> datetime | None:
    plan = schedule()
    if not plan.is_on:
        return None
    return max(now, plan.last_run_at + timedelta(hours=plan.every_hours)) if plan.last_run_at else now


def run_schedule(now: datetime) -> list[Job]:
    """Safe to run twice: a job that is already waiting is not queued again."""
    if next_run_at(now) != now:
        return []
    jobs = retrain(stale_people())
    Schedule.objects.filter(pk=SCHEDULE_ID).update(last_run_at=now)
    return jobs
