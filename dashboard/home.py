from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armonia.accounts.access import Access, person_view, signed_in


def start(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_admin:
        return render(request, "dashboard/home.html")
    return redirect("dashboard:home", user.person_id) if user.person_id else redirect("welcome")


@person_view()
def home(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "dashboard/home.html")
