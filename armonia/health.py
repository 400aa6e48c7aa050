"""Whether the service is whole, for a monitor and for a visitor."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from kombu.exceptions import KombuError
from redis import RedisError

from armonia.celery import app
from armonia.database import database_answers, is_outage


def _broker_and_worker_answer() -> tuple[bool, bool]:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            return True, bool(app.control.ping(connection=broker, timeout=2, limit=1))
    except (KombuError, RedisError, OSError):
        return False, False


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    broker, worker = _broker_and_worker_answer()
    parts = {"database": database_answers(), "broker": broker, "worker": worker}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    outage = error is not None and is_outage(error)
    # Rendered without the request, whose session and user are in the database.
    return HttpResponse(render_to_string("500.html", {"outage": outage}), status=503 if outage else 500)
