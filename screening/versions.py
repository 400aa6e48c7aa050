"""Which risk model answers: a retrained one takes over only by scoring better, and never from a pinned one."""

from functools import lru_cache
from typing import Any

from bson import ObjectId

from armonia.releases import SHIPPED_NUMBER, Releases
from screening.engine.risk import RiskModel, shipped
from screening.models import Switch, Version

_releases = Releases(Version, Switch)
in_use, pin, release = _releases.in_use, _releases.pin, _releases.release


@lru_cache(maxsize=2)
def _loaded(version_id: ObjectId) -> RiskModel:
    version = Version.objects.get(pk=version_id)
    return RiskModel.from_bytes(bytes(version.arrays), version.card)


def active_model() -> tuple[int, RiskModel]:
    number = in_use().number
    if number == SHIPPED_NUMBER:
        return number, shipped()
    return number, _loaded(Version.objects.values_list("pk", flat=True).get(number=number))


def add(model: RiskModel, rival_number: int, rival_scores: dict[str, Any], *, passed: bool) -> None:
    _releases.add(
        arrays=model.to_bytes(), card=model.card, rival_number=rival_number, rival_scores=rival_scores, passed=passed
    )
