from dataclasses import asdict
from datetime import date, timedelta

import numpy as np
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_mongodb_backend.fields import ObjectIdAutoField

from armonia.accounts.models import Person, User
from armonia.database import random_id
from avatar.engine.forecast import Regimen
from diets.engine.phases import LONGEST_PLAN_DAYS, SHORTEST_PLAN_DAYS, Phase
from diets.menus.models import Menu

PLANNED = ("weight_kg", "low_kg", "high_kg", "tissue_kg")


class Standing(models.TextChoices):
    OWN = "own", _("Own plan")
    DRAFT = "draft", _("Draft")
    PROPOSED = "proposed", _("Proposed")
    ACCEPTED = "accepted", _("Accepted")
    DECLINED = "declined", _("Declined")


class Phased(models.Model):
    id = ObjectIdAutoField(primary_key=True, default=random_id)
    name = models.CharField(max_length=80)
    # The fields of each `Phase`.
    stored_phases = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def phases(self) -> list[Phase]:
        return [Phase(**fields) for fields in self.stored_phases]

    @phases.setter
    def phases(self, phases: list[Phase]) -> None:
        self.stored_phases = [asdict(phase) for phase in phases]

    @property
    def days(self) -> int:
        return sum(phase.days for phase in self.phases)


class Plan(Phased):
    person = models.ForeignKey(Person, on_delete=models.CASCADE)
    # Empty for a plan that starts whenever it is looked at; else the past day from which to ask what would have been.
    start_date = models.DateField(null=True)
    goal_kg = models.FloatField(null=True)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.OWN)
    # The nutritionist who wrote it. Only they see it while it is a draft.
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    message = models.TextField(blank=True)
    supervisor = models.CharField(max_length=100, blank=True)
    supervision_reason = models.CharField(max_length=300, blank=True)
    prescriber_review = models.CharField(max_length=300, blank=True)
    # The health notes that the author saw when proposing it. A later one is a reason to look again.
    known_conditions = models.JSONField(default=list)
    menu = models.ForeignKey(Menu, null=True, on_delete=models.SET_NULL, related_name="+")

    unexported = models.Q(standing=Standing.DRAFT)

    def distrust(self) -> None:
        """An export can be edited, so a restored plan is the person's own, and is held to the rules for those."""
        self.standing = Standing.OWN
        if not (SHORTEST_PLAN_DAYS <= self.days <= LONGEST_PLAN_DAYS and all(phase.is_sound for phase in self.phases)):
            raise ValueError

    @property
    def is_prescribed(self) -> bool:
        return self.standing != Standing.OWN

    @property
    def is_supervised(self) -> bool:
        return self.is_prescribed and bool(self.supervisor and self.supervision_reason)


class Template(Phased):
    """A nutritionist's plan for any client: each energy is a balance, added to what that client spends."""

    holder = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")


class Course(models.Model):
    """A plan being followed. It keeps its own copy, so changing or deleting the plan leaves the past as it was."""

    id = ObjectIdAutoField(primary_key=True, default=random_id)
    person = models.ForeignKey(Person, on_delete=models.CASCADE)
    name = models.CharField(max_length=80)
    start_date = models.DateField()
    # The first day on which it no longer holds.
    end_date = models.DateField()
    goal_kg = models.FloatField(null=True)
    # The arrays of its `Regimen`, with the corrections accepted so far.
    daily = models.JSONField()
    # The forecast on the day that it was accepted: an array for each of PLANNED.
    planned = models.JSONField()
    # For each check-in that was answered: its day of the plan, and the kcal accepted.
    check_ins = models.JSONField(default=list)
    is_prescribed = models.BooleanField(default=False)
    is_supervised = models.BooleanField(default=False)
    # Health notes that pause it while they hold.
    paused_by = models.JSONField(default=list)
    is_loss = models.BooleanField(default=False)

    def distrust(self) -> None:
        eaten = np.array(list(asdict(self.regimen).values()))
        planned = np.array([self.planned[name] for name in PLANNED], dtype=float)
        lengths_agree = 0 < self.days <= eaten.shape[1] == planned.shape[1] - 1 <= LONGEST_PLAN_DAYS
        if not (lengths_agree and np.isfinite(eaten).all() and np.isfinite(planned).all() and eaten[0].min() > 0):
            raise ValueError
        self.check_ins = [[int(day) % self.days, float(kcal)] for day, kcal in self.check_ins]
        self.paused_by = [str(condition) for condition in self.paused_by]

    @property
    def regimen(self) -> Regimen:
        return Regimen(**{name: np.array(values, dtype=float) for name, values in self.daily.items()})

    @regimen.setter
    def regimen(self, regimen: Regimen) -> None:
        self.daily = {name: np.round(values, 1).tolist() for name, values in asdict(regimen).items()}

    @property
    def days(self) -> int:
        return (self.end_date - self.start_date).days

    def date_of(self, day: int) -> date:
        return self.start_date + timedelta(days=day)
