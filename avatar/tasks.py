from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armonia.accounts.choices import Need
from armonia.jobs.kinds import job
from armonia.jobs.models import Job
from armonia.jobs.progress import Progress
from avatar.current import avatar_of


@job("train", _("Training the avatar"), Need.DIARY, Need.BODY)
def train(queued: Job, progress: Progress) -> str:
    assert queued.person
    progress(0.1, _("Reading the diary and the scale…"))
    avatar_of(queued.person)
    return reverse("dashboard:trends", args=[queued.person_id])
