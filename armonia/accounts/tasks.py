from armonia.accounts.sessions import SessionStore
from armonia.celery import app


@app.task
def erase_sessions() -> None:
    SessionStore.clear_expired()
