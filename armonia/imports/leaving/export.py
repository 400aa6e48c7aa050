"""Everything about a person in one ZIP. docs/export-format.md describes it."""

import csv
import io
import json
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from armonia.accounts.models import Person, User
from armonia.diary import table
from armonia.imports.leaving import registry
from armonia.imports.leaving.cells import to_cell
from armonia.portability import Portability


def _tables(person: Person, account: User | None) -> Iterator[QuerySet[Any]]:
    for model in registry.personal_models():
        yield model.objects.filter(person=person)
    for model in registry.account_models() if account else []:
        links = [(field.name, account) for field in registry.links_to(model, User)]
        yield model.objects.filter(Q(*links, _connector=Q.OR))


def _write_table(archive: zipfile.ZipFile, rows: QuerySet[Any]) -> dict[str, Any]:
    fields, count = registry.columns(rows.model), 0
    names = [field.attname for field in fields]
    rows = rows.exclude(getattr(rows.model, "unexported", Q())).order_by(*(["date"] if "date" in names else []), "pk")
    member = archive.open(registry.file_name(rows.model), "w", force_zip64=True)
    with io.TextIOWrapper(member, "utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(names)
        for values in rows.values_list(*names).iterator():
            writer.writerow(map(to_cell, fields, values))
            count += 1
    types = {field.attname: field.get_internal_type().removesuffix("Field") for field in fields}
    return {"rows": count, "restored": registry.portability(rows.model) == Portability.RESTORED, "columns": types}


def write_export(person: Person, account: User | None, target: IO[bytes]) -> None:
    table.freshen(person)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        manifest = {
            "format": registry.FORMAT,
            "version": registry.VERSION,
            "exported_at": timezone.now(),
            "account": account and {name: getattr(account, name) for name in ("email", "name", "role", "created_at")},
            "profile": {field.name: getattr(person, field.name) for field in registry.PROFILE_FIELDS},
            "tables": {
                registry.file_name(rows.model): _write_table(archive, rows)
                for rows in _tables(person, account)
                if registry.portability(rows.model) != Portability.SECRET
            },
        }
        archive.writestr(registry.MANIFEST, json.dumps(manifest, indent=2, ensure_ascii=False, default=str))
