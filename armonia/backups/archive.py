"""The backup file: a ZIP with each collection's documents as BSON, and a manifest of its indexes and size."""

import os
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

import bson
from bson import json_util
from bson.codec_options import CodecOptions
from bson.errors import BSONError
from bson.raw_bson import RawBSONDocument
from pymongo import IndexModel
from pymongo.database import Database
from pymongo.errors import OperationFailure

from armonia.errors import Refusal

FORMAT, VERSION = "armonia-backup", 1
MANIFEST = "manifest.json"
RAW = CodecOptions(document_class=RawBSONDocument)
STAGING = "restoring."
BATCH = 1000
SNAPSHOT_TOO_OLD = 239


def _collections(database: Database) -> list[str]:
    return sorted(name for name in database.list_collection_names() if not name.startswith(("system.", STAGING)))


def write_backup(database: Database, path: Path) -> int:
    """Every collection as it stood at one instant, whatever is written meanwhile. Returns the number of documents."""
    if path.exists():
        raise Refusal(f"{path} exists. Name a new file, so that no backup is lost.")
    partial = path.with_name(f"{path.name}.partial")
    try:
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                collections = _write_collections(database, archive)
                manifest = {"format": FORMAT, "version": VERSION, "collections": collections}
                archive.writestr(MANIFEST, json_util.dumps(manifest))
            file.flush()
            os.fsync(file.fileno())
        partial.rename(path)
    except OperationFailure as error:
        if error.code != SNAPSHOT_TOO_OLD:
            raise
        raise Refusal("The backup outlasted MongoDB's minSnapshotHistoryWindowInSeconds. Raise that.") from error
    finally:
        partial.unlink(missing_ok=True)
    return sum(collection["documents"] for collection in collections.values())


def _write_collections(database: Database, archive: zipfile.ZipFile) -> dict[str, Any]:
    written = {}
    with database.client.start_session(snapshot=True) as snapshot:
        for name in _collections(database):
            collection, count = database.get_collection(name, codec_options=RAW), 0
            with archive.open(f"{name}.bson", "w", force_zip64=True) as member:
                for document in collection.find(session=snapshot):
                    member.write(document.raw)
                    count += 1
            indexes = [index for index in database[name].list_indexes() if index["name"] != "_id_"]
            written[name] = {"documents": count, "indexes": indexes}
    return written


def restore_backup(database: Database, path: Path, known_migrations: set[tuple[str, str]]) -> int:
    """Replace everything with the backup, which is first read whole into collections of its own."""
    try:
        with zipfile.ZipFile(path) as archive:
            collections = _manifest(archive)["collections"]
            for name, described in collections.items():
                _stage(database, archive, name, described)
        applied = {(row["app"], row["name"]) for row in database[f"{STAGING}django_migrations"].find()}
        if applied - known_migrations:
            raise Refusal(f"{path} comes from a newer Armonia. Upgrade this one first.")
        for name in collections:
            database[STAGING + name].rename(name, dropTarget=True)
        for name in set(_collections(database)) - set(collections):
            database.drop_collection(name)
    except (zipfile.BadZipFile, zlib.error, BSONError, KeyError, ValueError) as error:
        raise Refusal(f"{path} is damaged, or is not a backup made by `armonia backup`. Nothing changed.") from error
    finally:
        for name in database.list_collection_names():
            if name.startswith(STAGING):
                database.drop_collection(name)
    return sum(collection["documents"] for collection in collections.values())


def _manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    manifest = json_util.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise ValueError
    if manifest["version"] > VERSION:
        raise Refusal(f"{archive.filename} comes from a newer Armonia. Upgrade this one first.")
    return manifest


def _stage(database: Database, archive: zipfile.ZipFile, name: str, described: dict[str, Any]) -> None:
    database.drop_collection(STAGING + name)
    staged = database.create_collection(STAGING + name)
    with archive.open(f"{name}.bson") as member:
        documents = bson.decode_file_iter(member, RAW)
        while batch := list(islice(documents, BATCH)):
            staged.insert_many(batch)
    if staged.count_documents({}) != described["documents"]:
        raise ValueError
    if indexes := [IndexModel(list(index.pop("key").items()), **index) for index in described["indexes"]]:
        staged.create_indexes(indexes)
