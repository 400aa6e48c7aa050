import signal
import subprocess
import sys

from armonia.database import mongo
from armonia.diary.models import Entry, WeighIn
from armonia.imports import batches
from tests.fixtures.servers import product_environment

DYING_WORKER = """
import os, signal, sys, django
django.setup()
from armonia.imports import batches
batches.table.rebuild = lambda *arguments: os.kill(os.getpid(), signal.SIGKILL)
batches.store_previewed(sys.argv[1])
"""


def test_a_process_killed_after_writing_the_records_leaves_none_and_the_next_run_stores_all(pages):
    pages.upload({"log.csv": "Date,Weight (kg),Calories\n2024-03-01,80,2000\n"})
    batch_id = pages.batch.pk

    died = subprocess.run([sys.executable, "-c", DYING_WORKER, str(batch_id)], env=product_environment(), check=False)
    assert died.returncode == -signal.SIGKILL
    assert (WeighIn.objects.count(), Entry.objects.count(), pages.batch.stored_at) == (0, 0, None)

    # MongoDB would give the dead transaction up by itself after a minute.
    for open_one in mongo.connection.admin.aggregate([{"$currentOp": {}}, {"$match": {"type": "idleSession"}}]):
        mongo.connection.admin.command("killSessions", [{"id": open_one["lsid"]["id"]}])
    for _run in range(2):
        batches.store_previewed(batch_id)
    assert (WeighIn.objects.count(), Entry.objects.count()) == (1, 1)
