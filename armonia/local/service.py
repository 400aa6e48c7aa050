"""`armonia up`: the whole service on one machine."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException

from filelock import FileLock, Timeout

from armonia.errors import Refusal
from armonia.home import Home
from armonia.local import programs, stores
from armonia.local.download import server_programs
from armonia.local.supervision import START_SECONDS, Supervisor, supervising

# MongoDB sets aside about 300 MB for its journal.
LEAST_FREE_MB = 500


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@contextmanager
def _sole_use(home: Home, demo: bool) -> Iterator[None]:
    home.create()
    lock = FileLock(home.path / "up.lock", mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Refusal(f"Armonia is already running on the data in {home.path}.") from None
    try:
        home.demo_marker.unlink(missing_ok=True)
        if demo:
            home.demo_marker.touch()
        yield
    finally:
        home.demo_marker.unlink(missing_ok=True)
        lock.release()


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else "no such port"
        raise Refusal(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error


def _require_room(home: Home) -> None:
    if (free_mb := shutil.disk_usage(home.path).free // 2**20) < LEAST_FREE_MB:
        raise Refusal(f"The disk that holds {home.path} has {free_mb} MB free; Armonia needs {LEAST_FREE_MB}.")


def _is_healthy(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def _manage(environment: dict[str, str], *arguments: str) -> None:
    """Run a command in a process of its own, whose settings name the database that this service uses."""
    if subprocess.call([*programs.PYTHON, "armonia", *arguments], env=environment, stdout=sys.stderr):
        raise Refusal(f"`armonia {arguments[0]}` failed; its message is above.")


@contextmanager
def _running(home: Home, port: int, environment: dict[str, str]) -> Iterator[Supervisor]:
    own_mongodb, own_redis = not environment.get("MONGODB_URL"), not environment.get("REDIS_URL")
    servers = [programs.mongodb(home, server_programs())] if own_mongodb else []
    servers += [programs.redis(home, server_programs())] if own_redis else []
    ours = programs.application(home, f"127.0.0.1:{port}")
    with supervising(home, servers + ours, environment) as supervisor:
        supervisor.wait_until((home.sockets / "control.sock").exists, "The supervisor")
        if own_mongodb:
            _say("Starting MongoDB...")
            supervisor.wait_until(lambda: stores.mongodb_is_ready(home), "MongoDB")
        if own_redis:
            _say("Starting Redis...")
            supervisor.wait_until(lambda: stores.redis_is_ready(home), "Redis")
        _say("Migrating the database...")
        _manage(environment, "migrate", "--verbosity=0", "--skip-checks")
        _say("Starting the web server, the workers and the scheduler...")
        for program in ours:
            supervisor.start(program)
        yield supervisor


def prepare_database(home: Home) -> None:
    """For a MongoDB that something else has started."""
    deadline = time.monotonic() + START_SECONDS
    while not (os.environ.get("MONGODB_URL") or stores.mongodb_is_ready(home)):
        if time.monotonic() > deadline:
            raise Refusal("MongoDB did not start.")
        time.sleep(0.1)
    _manage(dict(os.environ), "migrate", "--verbosity=0", "--skip-checks")


def serve(home: Home, port: int, demo: bool) -> None:
    """Run until interrupted."""
    os.umask(0o077)
    environment = os.environ | {"ARMONIA_HOME": str(home.path), "ARMONIA_DEMO": str(demo)}
    with _sole_use(home, demo):
        _require_free(port)
        _require_room(home)
        with _running(home, port, environment) as supervisor:
            try:
                supervisor.wait_until(lambda: _is_healthy(port), "The service")
                if demo:
                    _manage(environment, "demo")
                _say(f"\nArmonia is running at http://127.0.0.1:{port}/\nIts data is in {home.path}. Ctrl-C stops it.")
                supervisor.process.wait()
                raise Refusal(f"The supervisor stopped. The logs are in {home.logs}.")
            except KeyboardInterrupt:
                _say("\nStopping...")
