"""A write that is sent again with its `Idempotency-Key` is answered again, and not made again."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass

from bson import ObjectId
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from pydantic import BaseModel

from armonia.accounts.access import Access
from armonia.database import transactional
from dashboard.api.errors import Problem
from dashboard.api.models import Receipt
from dashboard.api.shapes import Written

LONGEST_KEY = 200
KEY_PARAMETER = {
    "in": "header",
    "name": "Idempotency-Key",
    "required": False,
    "description": "Any text of your own. The same request with the same key is carried out once.",
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}


@dataclass(frozen=True)
class Attempt:
    """Without a key it has no `receipt_id`, and is always carried out."""

    access: Access
    receipt_id: ObjectId | None
    fingerprint: str

    def earlier(self) -> Written | None:
        receipt = Receipt.objects.filter(pk=self.receipt_id).first() if self.receipt_id else None
        if receipt and receipt.fingerprint != self.fingerprint:
            raise Problem(409, "key_reused", _("This Idempotency-Key was already used for a different request."))
        return Written(id=str(receipt.written_id)) if receipt else None

    @transactional
    def once(self, write: Callable[[], ObjectId | str]) -> Written:
        """Two at once insert the same receipt and collide, so one runs again and finds the other's."""
        if earlier := self.earlier():
            return earlier
        written_id = ObjectId(write())
        if self.receipt_id:
            fields = {"person": self.access.person, "fingerprint": self.fingerprint, "written_id": written_id}
            Receipt.objects.create(pk=self.receipt_id, **fields)
        return Written(id=str(written_id))


def attempt(request: HttpRequest, body: BaseModel | list[str] | None = None) -> Attempt:
    """Requests are the same if they mean the same, whatever their spacing and order, and whether or not by `me`."""
    access: Access = request.auth  # type: ignore[attr-defined]
    key, match = request.headers.get("Idempotency-Key", "").strip(), request.resolver_match
    assert match
    if len(key) > LONGEST_KEY:
        raise Problem(422, "invalid", _("An Idempotency-Key has at most %d characters.") % LONGEST_KEY)
    content = body.model_dump(mode="json") if isinstance(body, BaseModel) else body
    asked = json.dumps([request.method, match.route, match.kwargs | {"person_id": ""}, content], sort_keys=True)
    name = hashlib.sha256(f"{access.user.pk} {access.person.pk} {key}".encode()).digest()
    fingerprint = salted_hmac(__name__, asked, algorithm="sha256").hexdigest()
    return Attempt(access, ObjectId(name[:12]) if key else None, fingerprint)
