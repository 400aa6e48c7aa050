from armonia.jobs.kinds import wake
from armonia.jobs.models import Job


def test_a_real_worker_takes_a_job_and_fails_one_that_it_does_not_know(finish_jobs):
    Job.objects.create(kind="no.such.kind")
    wake("people")
    finish_jobs()
    assert Job.objects.get().state == "failed"


def test_healthz_is_200_while_a_worker_answers(worker, client, servers):
    servers.wait_until(lambda: client.get("/healthz").status_code == 200, "The worker")
    assert client.get("/healthz").json() == {"database": True, "broker": True, "worker": True}


def test_healthz_is_503_while_no_worker_answers(finish_jobs, client):
    finish_jobs()
    response = client.get("/healthz")
    assert (response.status_code, response.json()["worker"]) == (503, False)
