from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armonia.accounts.models import User


class Deed(models.TextChoices):
    CREATED = "created", _("Created an account")
    LINKED = "linked", _("Made a set-password link")
    ROLE = "role", _("Changed a role")
    DECLINED = "declined", _("Declined to confirm a nutritionist")
    DEACTIVATED = "deactivated", _("Deactivated an account")
    REACTIVATED = "reactivated", _("Reactivated an account")
    SECOND_FACTOR = "second_factor", _("Turned two-factor sign-in off")
    OPENED = "opened", _("Opened sign-up")
    CLOSED = "closed", _("Closed sign-up")
    RETRAINED = "retrained", _("Started retraining")
    STOPPED = "stopped", _("Stopped retraining")
    SCHEDULED = "scheduled", _("Set the hours between retrainings")
    UNSCHEDULED = "unscheduled", _("Switched scheduled retraining off")
    PINNED = "pinned", _("Pinned a version")
    RELEASED = "released", _("Released a pinned version")
    CANCELLED = "cancelled", _("Cancelled a job")
    RETRIED = "retried", _("Retried a job")
    SUBMITTED = "submitted", _("Sent a form")


class Action(models.Model):
    """The audit log of what admins did. It outlives the accounts that it names."""

    admin = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    deed = models.CharField(max_length=20, choices=Deed)
    account = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    # A role, a count, a version or an address. Never a name or a health value.
    detail = models.CharField(max_length=200, blank=True)
    done_at = models.DateTimeField(default=timezone.now, db_index=True)


class Accuracy(models.Model):
    """The error ratios of the avatars in use on one day. Old versions are dropped, so it cannot be derived later."""

    date = models.DateField(unique=True)
    measured_at = models.DateTimeField()
    avatars = models.PositiveIntegerField()
    better_than_naive = models.PositiveIntegerField()
    lower_quartile = models.FloatField()
    median = models.FloatField()
    upper_quartile = models.FloatField()
