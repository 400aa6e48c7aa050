from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armonia.jobs.kinds import job
from armonia.jobs.models import Job
from armonia.jobs.progress import Progress
from nutrients import versions


@job("nutrients.retrain", _("Retraining the nutrient encoders"))
def retrain(queued: Job, progress: Progress) -> str:
    versions.retrain(queued.arguments["seed"], queued.arguments["effort"], progress)
    return reverse("nutrients:models")
