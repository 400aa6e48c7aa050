"""What each of Locust's users does. service_clinic.py starts it."""

import itertools
import json
import os
import random
import time
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from locust import HttpUser, between, task

SESSIONS = itertools.cycle(json.loads(Path(os.environ["SESSIONS"]).read_text()))
LOG = Path(os.environ["LOG"]).open("a", buffering=1)  # noqa: SIM115
PAUSE = float(os.environ["PAUSE"])
CSRF = "a" * 32
QUERIES = ["milk", "chicken breast", "rice", "banan", "greek yogurt", "pasta", "olive oil", "aubergine"]
WRITES = itertools.count(1)
TODAY = datetime.now(UTC).date()


class Diarist(HttpUser):
    wait_time = between(0.5 * PAUSE, 1.5 * PAUSE)

    def on_start(self) -> None:
        session = next(SESSIONS)
        self.base = f"/people/{session['person']}/"
        self.client.cookies.update(session["cookies"] | {"csrftoken": CSRF})
        self.client.headers["X-CSRFToken"] = CSRF

    def send(self, name: str, method: str, path: str, grams: float | None = None, **options: Any) -> int:
        began = time.perf_counter()
        status = self.client.request(method, self.base + path, name=name, allow_redirects=False, **options).status_code
        print(json.dumps([name, 1000 * (time.perf_counter() - began), status, grams]), file=LOG)
        return status

    @task(4)
    def search(self) -> None:
        self.send("search", "GET", "diary/find/", params={"q": random.choice(QUERIES)}, headers={"HX-Request": "true"})

    @task(3)
    def log(self) -> None:
        """Like the diary's outbox, it sends the same key again until the write is acknowledged."""
        grams = round(10 + next(WRITES) / 10_000, 4) + 0.00001
        food = {"food": "sr28:09040", "amount": f"{grams:.5f}", "unit": "g", "meal": "snacks", "date": TODAY}
        form = food | {"key": uuid.uuid4().hex}
        while self.send("log", "POST", "diary/log/", round(grams, 5), data=form, headers={"X-Outbox": "1"}) != 200:
            time.sleep(2)

    @task(2)
    def diary(self) -> None:
        self.send("diary", "GET", "diary/")

    @task
    def dashboard(self) -> None:
        view = {"first": str(TODAY - timedelta(days=90)), "last": str(TODAY)}
        self.send("dashboard", "POST", "trends/_dash-update-component", json={"inputs": [{"value": view}]})

    @task
    def simulate(self) -> None:
        phase = {"days": 84, "carb": 50, "protein": 20, "activity": 0, "energy": random.randrange(2000, 2600, 10)}
        form = {f"phase-0-{name}": value for name, value in phase.items()}
        form |= {"phase-TOTAL_FORMS": 1, "phase-INITIAL_FORMS": 1}
        self.send("simulate", "POST", "plans/simulation/", data=form, headers={"HX-Request": "true"})
