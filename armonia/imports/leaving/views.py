import tempfile

from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from armonia.accounts.access import Access, person_view, signed_in
from armonia.accounts.choices import Need
from armonia.errors import Refusal
from armonia.forms import submitted
from armonia.imports.forms import DeletionForm
from armonia.imports.leaving.deletion import clients_left_alone, delete_account
from armonia.imports.leaving.export import write_export


@person_view(Need.EDIT, Need.DIARY, Need.BODY, Need.SCREENING, Need.NOTES)
def export(request: HttpRequest, access: Access) -> FileResponse:
    target = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_export(access.person, access.user if access.is_owner else None, target)
    target.seek(0)
    return FileResponse(target, as_attachment=True, filename=f"armonia-{access.person.today()}.zip")


def delete(request: HttpRequest) -> HttpResponse:
    """Open to every account, and about none but the caller's own."""
    user = signed_in(request)
    form = DeletionForm(user, request, submitted(request))
    if form.is_valid():
        try:
            delete_account(user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            return render(request, "imports/deleted.html")
    return render(request, "imports/delete.html", {"form": form, "clients": len(clients_left_alone(user))})
