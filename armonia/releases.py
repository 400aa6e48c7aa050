"""Which version of a service-wide model answers. A retrained one takes over by passing, and never from a pinned one."""

from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from armonia.database import transactional
from armonia.errors import Refusal

# The version that comes with Armonia. It has no row.
SHIPPED_NUMBER = 0


class TrainedVersion(models.Model):
    number = models.PositiveIntegerField(unique=True)
    arrays = models.BinaryField()
    card = models.JSONField()
    # The version that was in use, and its scores on this one's held-out rows.
    rival_number = models.PositiveIntegerField()
    rival_scores = models.JSONField()
    passed = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class VersionSwitch(models.Model):
    """A change of the version in use. The last one holds."""

    number = models.PositiveIntegerField()
    pinned = models.BooleanField(default=False)
    position = models.PositiveIntegerField(unique=True)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["-position"], name="%(app_label)s_last_switch")]


@dataclass(frozen=True)
class Releases:
    versions: type[TrainedVersion]
    switches: type[VersionSwitch]

    def in_use(self) -> VersionSwitch:
        latest = self.switches._default_manager.filter(position__gt=0).order_by("-position").first()
        return latest or self.switches(number=SHIPPED_NUMBER, position=0)

    def _switch(self, number: int, *, pinned: bool) -> None:
        self.switches._default_manager.create(number=number, pinned=pinned, position=self.in_use().position + 1)

    @transactional
    def add(self, *, rival_number: int, passed: bool, **fields: Any) -> None:
        current, stored = self.in_use(), self.versions._default_manager
        if current.number != rival_number:
            raise Refusal(_("The version in use changed during training. Train again, to compare with that one."))
        number = (stored.order_by("-number").values_list("number", flat=True).first() or 0) + 1
        stored.create(number=number, rival_number=rival_number, passed=passed, **fields)
        if passed and not current.pinned:
            self._switch(number, pinned=False)

    @transactional
    def pin(self, number: int) -> None:
        if number != SHIPPED_NUMBER and not self.versions._default_manager.filter(number=number, passed=True).exists():
            raise Refusal(_("Only a version that passed its checks can be used."))
        self._switch(number, pinned=True)

    @transactional
    def release(self) -> None:
        """The version stays in use, until a retraining passes."""
        self._switch(self.in_use().number, pinned=False)
