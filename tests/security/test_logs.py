import logging

from django.contrib.auth.views import PasswordResetConfirmView
from django.test import Client

from armonia.logs import DiscreetFormatter


def test_a_failure_is_logged_with_its_place_but_no_value_or_token(db, caplog, monkeypatch):
    weight = str(81 + 0.35)

    def fail(*args):
        try:
            raise ValueError(weight)
        except ValueError as error:
            raise KeyError(weight) from error

    monkeypatch.setattr(PasswordResetConfirmView, "get_user", fail)
    assert Client(raise_request_exception=False).get("/reset/abc/secret-token/").status_code == 500
    (record,) = caplog.records
    assert isinstance(logging.getLogger().handlers[0].formatter, DiscreetFormatter)
    line = DiscreetFormatter().format(record)
    assert all(part in line for part in ("500 at reset/<uidb64>/<token>/", "ValueError", "KeyError", "in fail"))
    assert weight not in line
    assert "secret-token" not in line
