"""Uploaded files wait in GridFS, so that the web server and the workers share no disk."""

import base64
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bson import ObjectId
from cryptography.fernet import Fernet, InvalidToken
from django.core.exceptions import RequestDataTooBig
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.utils.crypto import salted_hmac
from gridfs import GridFSBucket

from armonia.database import mongo
from armonia.imports.models import Import
from armonia.tabular import limits
from armonia.tabular.files import File, on_disk, unpacked

BUCKET = "uploads"


class SizeLimit(FileUploadHandler):
    """Refuses an upload by its declared length, before any of it is written to disk."""

    def handle_raw_input(self, input_data: Any, META: Any, content_length: int, *args: Any, **kwargs: Any) -> None:
        if content_length > limits.UPLOAD_BYTES + limits.MB:
            raise RequestDataTooBig

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes:
        return raw_data

    def file_complete(self, file_size: int) -> None:
        return None


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac(__name__, "password", algorithm="sha256").digest()))


def seal(password: str) -> str:
    return _cipher().encrypt(password.encode()).decode() if password else ""


def _unsealed(batch: Import) -> str:
    try:
        return _cipher().decrypt(batch.sealed_password).decode()
    except InvalidToken:
        return ""


def _bucket() -> GridFSBucket:
    return GridFSBucket(mongo.database, BUCKET)


def keep(batch: Import, files: Sequence[UploadedFile]) -> None:
    for file, name in zip(files, batch.file_names, strict=True):
        file.seek(0)
        _bucket().upload_from_stream(name, file, metadata={"person_id": batch.person_id, "batch": batch.pk})


@contextmanager
def opened(batch: Import) -> Iterator[list[File]]:
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, stored in enumerate(_bucket().find({"metadata.batch": batch.pk}).sort("_id")):
            path = Path(folder) / str(number)
            with path.open("wb") as copy:
                shutil.copyfileobj(stored, copy)
            files.append(on_disk(path, stored.filename))
        with unpacked(files, _unsealed(batch)) as leaves:
            yield leaves


def erase(batch_id: ObjectId) -> None:
    for stored in mongo.database[f"{BUCKET}.files"].find({"metadata.batch": batch_id}, ["_id"]):
        # Chunks first, so that an interruption leaves a file that can still be found and erased.
        mongo.database[f"{BUCKET}.chunks"].delete_many({"files_id": stored["_id"]})
        mongo.database[f"{BUCKET}.files"].delete_one(stored)


def waiting_batches() -> list[ObjectId]:
    return mongo.database[f"{BUCKET}.files"].distinct("metadata.batch")
