"""Which auto-encoders answer, and retraining them."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache, lru_cache
from typing import Any

from bson import ObjectId

from armonia.releases import SHIPPED_NUMBER, Releases
from nutrients.engine import encoders
from nutrients.models import Switch, Version

releases = Releases(Version, Switch)


@lru_cache(maxsize=2)
def _loaded(version_id: ObjectId) -> encoders.Encoders:
    return encoders.from_bytes(bytes(Version.objects.get(pk=version_id).arrays))


def active_encoders() -> tuple[int, encoders.Encoders]:
    number = releases.in_use().number
    if number == SHIPPED_NUMBER:
        return number, encoders.shipped()
    return number, _loaded(Version.objects.values_list("pk", flat=True).get(number=number))


def _plain(scores: dict[str, encoders.Score]) -> dict[str, Any]:
    return {group: asdict(score) for group, score in scores.items()}


@cache
def shipped_card() -> dict[str, Any]:
    return {"scores": _plain(encoders.scores(encoders.shipped()))}


def keep(trained: encoders.Encoders, **card: Any) -> None:
    rival_number, rival = active_encoders()
    own_scores, rival_scores = encoders.scores(trained), encoders.scores(rival)
    releases.add(
        arrays=encoders.to_bytes(trained),
        card=card | {"scores": _plain(own_scores)},
        rival_number=rival_number,
        rival_scores=_plain(rival_scores),
        passed=encoders.may_replace(own_scores, rival_scores),
    )


def retrain(seed: int, effort: str, progress: Callable[[float], None]) -> None:
    """The same seed and effort give the same arrays, so they are trained once."""
    from nutrients.engine.training import EFFORTS, train

    if not any(
        (card["seed"], card["effort"]) == (seed, effort) for card in Version.objects.values_list("card", flat=True)
    ):
        keep(train(seed, EFFORTS[effort], progress), seed=seed, effort=effort)
