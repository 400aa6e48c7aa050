from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armonia.accounts.access import Access, person_view
from armonia.accounts.choices import Need
from avatar import tasks


@person_view(Need.DIARY, Need.BODY)
@require_POST
def train(request: HttpRequest, access: Access) -> HttpResponse:
    return redirect("jobs:show", tasks.train.start(access.person, access.user).pk)
