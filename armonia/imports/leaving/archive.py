"""An Armonia export, read into unsaved rows for another person. Anyone can edit one, so nothing in it is trusted."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from bson import ObjectId
from django_mongodb_backend.fields import ObjectIdField

from armonia.accounts.models import Person
from armonia.diary.engine.records import Record
from armonia.diary.records import MODELS
from armonia.imports.leaving import plausibility, registry
from armonia.imports.leaving.cells import from_cell, to_cell
from armonia.portability import Portability
from armonia.tabular import limits
from armonia.tabular.files import File, too_large
from armonia.tabular.words import Unreadable
from armonia.tabular.words import Words as _

ID = re.compile(r"\b[0-9a-f]{24}\b")
LONGEST_CELL = 4 * limits.MB

csv.field_size_limit(LONGEST_CELL)


def _manifest(file: File) -> dict[str, Any] | None:
    if not file.head(200).lstrip().startswith(b"{"):
        return None
    try:
        manifest = json.loads(file.head(limits.MB))
    except (ValueError, RecursionError) as error:
        if file.name.endswith(registry.MANIFEST):
            raise Unreadable(_("%(file)s is damaged.", file=file.name)) from error
        return None
    return manifest if manifest.get("format") == registry.FORMAT else None


def _bad(file: str, line: int, column: str) -> Unreadable:
    return Unreadable(
        _("%(file)s, line %(line)s: %(column)s has no possible value.", file=file, line=str(line), column=column)
    )


def _rows(file: File) -> Iterator[tuple[int, dict[str, str]]]:
    with file.open() as stream:
        reader = csv.DictReader(io.TextIOWrapper(stream, "utf-8-sig", newline=""), restval="")
        try:
            for row in reader:
                yield reader.line_num, row
        except (csv.Error, UnicodeDecodeError) as error:
            raise Unreadable(_("%(file)s is no longer the CSV that Armonia wrote.", file=file.name)) from error


class Archive:
    """Every row gets a new id, and every reference follows it. None can reach a row outside the archive."""

    def __init__(self, manifest: dict[str, Any], files: Sequence[File], person: Person, batch_id: ObjectId) -> None:
        if manifest.get("version") != registry.VERSION:
            raise Unreadable(
                _(
                    "This export has format %(version)s, which this Armonia cannot read.",
                    version=manifest.get("version"),
                )
            )
        self.person, self.batch_id = person, batch_id
        try:
            given = manifest["profile"]
            self.profile = {f.name: from_cell(f, to_cell(f, given[f.name])) for f in registry.PROFILE_FIELDS}
            plausibility.check_profile(self.profile)
            counts = {name: int(table["rows"]) for name, table in manifest["tables"].items()}
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            raise Unreadable(_("%(file)s is damaged.", file=registry.MANIFEST)) from error
        self.files = self._tables(files, counts)
        self.ids = {model: self._new_ids(model, counts[registry.file_name(model)]) for model in self.files}
        self.renamed = {old: str(new) for ids in self.ids.values() for old, new in ids.items()}
        self.loose_ids: dict[str, ObjectId] = defaultdict(ObjectId)
        self.rows = {model: [self._instance(model, *row) for row in _rows(file)] for model, file in self.files.items()}

    @classmethod
    def among(cls, files: Sequence[File], person: Person, batch_id: ObjectId) -> "Archive | None":
        manifests = [manifest for file in files if (manifest := _manifest(file))]
        if len(manifests) > 1:
            raise Unreadable(_("Import an Armonia export on its own, without other files."))
        return cls(manifests[0], files, person, batch_id) if manifests else None

    def _tables(self, files: Sequence[File], counts: dict[str, int]) -> dict[Any, File]:
        by_name = {file.name.rpartition("/")[2]: file for file in files}
        if len(by_name.keys() - counts.keys()) > 1:
            raise Unreadable(_("Import an Armonia export on its own, without other files."))
        restored = [
            model for model in registry.personal_models() if registry.portability(model) == Portability.RESTORED
        ]
        wanted = {model: name for model in restored if counts.get(name := registry.file_name(model), 0) > 0}
        if missing := sorted(set(wanted.values()) - by_name.keys()):
            raise Unreadable(_("The export lacks %(file)s.", file=missing[0]))
        if sum(counts[name] for name in wanted.values()) > limits.EXPORTED_ROWS:
            raise Unreadable(_("The export has more than %(limit)s rows.", limit=limits.EXPORTED_ROWS))
        if sum(by_name[name].size for name in wanted.values()) > limits.EXPORTED_BYTES:
            raise too_large(registry.MANIFEST, limits.EXPORTED_BYTES)
        return {model: by_name[name] for model, name in wanted.items()}

    def _new_ids(self, model: Any, count: int) -> dict[str, ObjectId]:
        file, ids = self.files[model], set()
        for line, row in _rows(file):
            if not ID.fullmatch(old := row.get(model._meta.pk.attname, "")) or old in ids:
                raise _bad(file.name, line, "id")
            ids.add(old)
            if len(ids) > count:
                break
        if len(ids) != count:
            raise Unreadable(
                _("%(file)s does not have the %(count)s rows that were exported.", file=file.name, count=count)
            )
        # In their old order, as plain ids also tell which row came first.
        return {old: model._meta.pk.get_default() or ObjectId() for old in sorted(ids)}

    def _value(self, model: Any, field: Any, cell: str) -> Any:
        if field.primary_key:
            return self.ids[model][cell]
        if field.is_relation:
            if (target := self.ids.get(field.related_model, {}).get(cell)) is None and not field.null:
                raise ValueError(cell)
            return target
        if field.name == "batch":
            return self.batch_id
        if isinstance(field, ObjectIdField) and cell:
            return ObjectId(self.renamed.get(cell) or self.loose_ids[cell])
        return from_cell(field, ID.sub(lambda old: self.renamed.get(old[0], old[0]), cell))

    def _instance(self, model: Any, line: int, row: dict[str, str]) -> Any:
        values = {}
        for field in registry.columns(model):
            try:
                if field.attname in row or not field.has_default():
                    values[field.attname] = self._value(model, field, row.get(field.attname, ""))
                    if model in MODELS.values():
                        plausibility.check_record_value(field.name, values[field.attname])
            except (TypeError, ValueError) as error:
                raise _bad(self.files[model].name, line, field.attname) from error
        instance = model(person_id=self.person.pk, **values)
        try:
            getattr(instance, "distrust", lambda: None)()
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise _bad(self.files[model].name, line, model._meta.verbose_name) from error
        return instance

    def records(self) -> list[Record]:
        return [
            kind(**{field.name: getattr(row, field.name) for field in fields(kind)})
            for kind, model in MODELS.items()
            for row in self.rows.get(model, [])
        ]

    def other_count(self) -> int:
        return sum(len(rows) for model, rows in self.rows.items() if model not in MODELS.values())
