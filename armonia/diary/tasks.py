from armonia.celery import app
from armonia.diary import changes


@app.task
def erase_removed() -> None:
    changes.erase_removed()
