"""Under traffic and retraining, `kill -9` each program in turn and wipe Redis. Needs `locust` on PATH."""

import argparse
import os
import signal
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.request import urlopen

from benchmarks.service_clinic import clinic, seed, sign_in, traffic

# isort: split
from django.conf import settings
from redis import Redis

from armonia.jobs.models import UNFINISHED, Job, State
from armonia.local.supervision import Supervisor
from avatar import versions
from avatar.tasks import train

PROGRAMS = ("worker-people", "web", "redis", "mongodb")
PATIENCE_SECONDS = 400


def seconds_until(condition: Callable[[], bool]) -> float:
    began = time.monotonic()
    while time.monotonic() - began < PATIENCE_SECONDS:
        with suppress(OSError):
            if condition():
                return time.monotonic() - began
        time.sleep(0.05)
    raise TimeoutError("The service did not come back by itself.")


def are_jobs_over() -> bool:
    return not Job.objects.filter(state__in=UNFINISHED).exists()


def kill(control: Any, program: str, address: str) -> float:
    """In the middle of a job. Gives the seconds until a new process has taken its place and the service is healthy."""
    victim = control.getProcessInfo(program)["pid"]
    seconds_until(Job.objects.filter(state=State.RUNNING).exists)
    os.killpg(victim, signal.SIGKILL)

    def is_back() -> bool:
        replaced = control.getProcessInfo(program)["pid"] not in (0, victim)
        return replaced and urlopen(f"{address}/healthz", timeout=10).status == 200

    return seconds_until(is_back)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in (("--users", 50), ("--rounds", 5)):
        parser.add_argument(flag, type=int, default=default)
    options = parser.parse_args()
    with clinic() as service:
        versions.set_schedule(is_on=False, every_hours=24)
        people = seed(options.users, days=730)
        control = Supervisor(settings.HOME, service.process).control
        recoveries, jobs = defaultdict(list), defaultdict(list)
        with traffic(service.address, sign_in(people), options.users, 5) as run:
            time.sleep(15)
            for _round in range(options.rounds):
                for program in PROGRAMS:
                    for person in people[:3]:
                        train.start(person, None)
                    recoveries[program].append(round(kill(control, program, service.address)))
                    jobs[program].append(round(seconds_until(are_jobs_over)))
                    time.sleep(5)
                for person in people[:10]:
                    train.start(person, None)
                Redis(unix_socket_path=str(settings.HOME.redis_socket)).flushall()
                jobs["wiping Redis"].append(round(seconds_until(are_jobs_over)))
            time.sleep(10)
        print("Seconds until healthy again:", dict(recoveries))
        print("Further seconds until every job had ended:", dict(jobs))
        print("{} writes acknowledged, {} lost, {} doubled".format(*run.audit()))
        print(f"{len(run.requests)} requests; those that failed, by status (0 is no answer): {dict(run.errors)}")
        print("Jobs, by state and attempts:", dict(Counter(Job.objects.values_list("state", "attempts"))))


if __name__ == "__main__":
    main()
