"""Which risk model answers: a retrained one takes over only by scoring better, and never from a pinned one."""

from functools import lru_cache
from typing import Any

from bson import ObjectId
from django.utils.translation import gettext as _

from armonia.database import transactional
from armonia.errors import Refusal
from screening.engine.risk import RiskModel, shipped
from screening.models import Switch, Version

SHIPPED_NUMBER = 0


def in_use() -> Switch:
    return Switch.objects.order_by("-position").first() or Switch(number=SHIPPED_NUMBER, position=0)


@lru_cache(maxsize=2)
def _loaded(version_id: ObjectId) -> RiskModel:
    version = Version.objects.get(pk=version_id)
    return RiskModel.from_bytes(bytes(version.arrays), version.card)


def active_model() -> tuple[int, RiskModel]:
    number = in_use().number
    if number == SHIPPED_NUMBER:
        return number, shipped()
    return number, _loaded(Version.objects.values_list("pk", flat=True).get(number=number))


def _switch(number: int, *, pinned: bool) -> None:
    Switch.objects.create(number=number, pinned=pinned, position=in_use().position + 1)


@transactional
def add(model: RiskModel, rival_number: int, rival_scores: dict[str, Any], *, passed: bool) -> None:
    current = in_use()
    if current.number != rival_number:
        raise Refusal(
            _("The version in use changed during training. Send the survey again, to compare it with that one.")
        )
    number = (Version.objects.order_by("-number").values_list("number", flat=True).first() or 0) + 1
    Version.objects.create(
        number=number,
        arrays=model.to_bytes(),
        card=model.card,
        rival_number=rival_number,
        rival_scores=rival_scores,
        passed=passed,
    )
    if passed and not current.pinned:
        _switch(number, pinned=False)


@transactional
def pin(number: int) -> None:
    if number != SHIPPED_NUMBER and not Version.objects.filter(number=number, passed=True).exists():
        raise Refusal(_("Only a version that passed its checks can be used."))
    _switch(number, pinned=True)


@transactional
def release() -> None:
    """The version stays in use, until the next retraining beats it."""
    _switch(in_use().number, pinned=False)
