from typing import Any

from axes.utils import reset
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse


def attempted_email(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The account that a sign-in is counted against, however its address was typed."""
    typed = credentials or request.POST
    return str(typed.get("username") or typed.get("email") or "").strip().lower()


class ResetAndUnlock(PasswordResetConfirmView):
    """Whoever can read the account's e-mail is its owner, and need not sit out someone else's guessing."""

    def form_valid(self, form: Any) -> HttpResponse:
        reset(username=form.user.email)
        return super().form_valid(form)
