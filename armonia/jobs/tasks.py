from armonia.celery import app
from armonia.jobs import lifecycle


@app.task
def work(queue: str) -> None:
    while job := lifecycle.claim(queue):
        lifecycle.run(job)


@app.task
def revive() -> None:
    lifecycle.revive()
