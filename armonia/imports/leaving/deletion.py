"""Deleting an account or a person, with every row, file and cached figure.

Rows are found by their links. A GridFS file is found by `metadata.person_id`, and a cache key by the person's id in it.
"""

from contextlib import suppress
from typing import Any

from axes.models import AccessAttempt
from bson import ObjectId
from django.conf import settings
from django.utils.translation import gettext as _
from redis import Redis
from redis.exceptions import ConnectionError as RedisIsDown

from armonia.accounts.choices import Role
from armonia.accounts.models import Grant, Person, Session, User
from armonia.database import mongo, transactional
from armonia.errors import Refusal
from armonia.imports.leaving import registry


def _erase_files(person_id: ObjectId) -> None:
    for name in mongo.database.list_collection_names():
        if name.endswith(".files"):
            ids = mongo.database[name].distinct("_id", {"metadata.person_id": person_id})
            mongo.database[name.removesuffix("files") + "chunks"].delete_many({"files_id": {"$in": ids}})
            mongo.database[name].delete_many({"_id": {"$in": ids}})


def _erase_cached(owner_id: ObjectId) -> None:
    cache: Any = settings.CACHES["default"]
    # Redis keeps nothing on disk, so one that is down has already forgotten.
    with suppress(RedisIsDown), Redis.from_url(cache["LOCATION"], **cache["OPTIONS"]) as redis:
        for key in redis.scan_iter(f"{cache['KEY_PREFIX']}:*{owner_id}*", count=1000):
            redis.delete(key)


@transactional
def _delete_rows(person_id: ObjectId) -> None:
    for model in registry.personal_models():
        model.objects.filter(person_id=person_id).delete()
    Person.objects.filter(pk=person_id).delete()


def delete_person(person_id: ObjectId) -> None:
    """Their account goes with them. Files go first, so that after an interruption it can be asked for again."""
    _erase_files(person_id)
    _delete_rows(person_id)
    _erase_cached(person_id)


def clients_left_alone(user: User) -> list[ObjectId]:
    """Clients without an account whom nobody else could ever reach."""
    ids = set(Grant.objects.filter(holder=user).values_list("person_id", flat=True))
    ids -= set(User.objects.filter(person_id__in=list(ids)).values_list("person_id", flat=True))
    ids -= set(Grant.objects.filter(person_id__in=list(ids)).exclude(holder=user).values_list("person_id", flat=True))
    return list(ids)


def delete_account(user: User) -> None:
    if user.is_admin and not User.objects.filter(role=Role.ADMIN, is_active=True).exclude(pk=user.pk).exists():
        raise Refusal(_("This is the only admin. Make another one first."))
    for person_id in filter(None, [*clients_left_alone(user), user.person_id]):
        delete_person(person_id)
    transactional(User.objects.filter(pk=user.pk).delete)()
    AccessAttempt.objects.filter(username=user.email).delete()
    Session.objects.filter(account=str(user.pk)).delete()
    _erase_cached(user.pk)
