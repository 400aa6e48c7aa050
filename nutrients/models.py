from django.db import models
from django.utils import timezone

from armonia.accounts.models import Dated, User
from armonia.portability import Portability
from armonia.releases import TrainedVersion, VersionSwitch


class Override(Dated):
    """A nutritionist's target for one nutrient. Of those that hold on a day, the one that started last wins."""

    nutrient = models.CharField(max_length=30)
    amount = models.FloatField()
    is_ceiling = models.BooleanField(default=False)
    note = models.CharField(max_length=300)
    author = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    # An edited export must not be able to speak for a nutritionist.
    portability = Portability.EXPORTED


class Version(TrainedVersion):
    """The three auto-encoders of one retraining."""


class Switch(VersionSwitch):
    pass
