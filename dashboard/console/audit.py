"""Writing down what admins do."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from armonia.accounts.access import signed_in
from armonia.accounts.choices import Role
from armonia.accounts.models import User
from dashboard.console.models import Action, Deed


def record(admin: User, deed: Deed, account: User | None = None, detail: object = "") -> None:
    Action.objects.create(admin=admin, deed=deed, account=account, detail=str(detail))


def other_admin_pages(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Lower apps cannot import the console, so the forms that their admin pages accept are logged here, by address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, match = get_response(request), request.resolver_match
        is_theirs = match and match.namespace != "console" and getattr(match.func, "role", None) == Role.ADMIN
        was_accepted = request.method == "POST" and response.status_code == 302
        if is_theirs and was_accepted and request.user.is_authenticated:
            record(signed_in(request), Deed.SUBMITTED, detail=request.path)
        return response

    return middleware
