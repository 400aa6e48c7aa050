import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.utils import timezone
from pymongo.errors import PyMongoError

from armonia.database import mongo
from armonia.jobs.models import Job, State

HEARTBEAT_SECONDS = 5


class Superseded(Exception):
    """The job was cancelled, deleted or handed to another worker while this one ran it."""


class Progress:
    """Call it with the share done and a few words. It writes outside any transaction, so the page sees it at once."""

    def __init__(self, job: Job) -> None:
        self._collection = mongo.get_collection(Job._meta.db_table)
        self._this_run = {"_id": job.pk, "run_token": job.run_token, "state": str(State.RUNNING)}

    def __call__(self, share: float, message: object = "") -> None:
        fields = {"percent": round(100 * min(max(share, 0), 1))} | ({"message": str(message)} if message else {})
        if not self.write(fields):
            raise Superseded

    def write(self, fields: dict[str, Any]) -> bool:
        update = {"$set": fields | {"heartbeat_at": timezone.now()}}
        return bool(self._collection.update_one(self._this_run, update).matched_count)

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        stop = threading.Event()

        def beat() -> None:
            while not stop.wait(HEARTBEAT_SECONDS):
                with suppress(PyMongoError):
                    self.write({})

        threading.Thread(target=beat, daemon=True).start()
        try:
            yield
        finally:
            stop.set()
