"""The menu. It names the upper apps' pages only as strings."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext_lazy as _

from armonia.accounts.access import Access, authorise
from armonia.accounts.choices import Need
from armonia.accounts.models import User


@dataclass(frozen=True)
class Section:
    label: Any
    url_name: str
    icon: str
    needs: tuple[str, ...]
    figures: bool = False
    is_tab: bool = False


BOTH = (Need.DIARY, Need.BODY)
SECTIONS = [
    Section(_("Home"), "dashboard:home", "home", (), is_tab=True),
    Section(_("Diary"), "diary:today", "diary", (Need.DIARY,), is_tab=True),
    Section(_("Trends"), "dashboard:trends", "trends", BOTH, figures=True, is_tab=True),
    Section(_("Plans"), "diets:plans", "plans", BOTH, figures=True, is_tab=True),
    Section(_("Avatar"), "avatar:overview", "avatar", BOTH, figures=True),
    Section(_("Nutrients"), "nutrients:intake", "nutrients", (Need.DIARY,)),
    Section(_("Menus"), "diets:menus", "menus", (Need.DIARY, Need.NOTES)),
    Section(_("Screening"), "screening:overview", "screening", (Need.SCREENING,), figures=True),
    Section(_("Import and export"), "imports:start", "import", (Need.EDIT,)),
    Section(_("Health notes"), "accounts:health_notes", "notes", (Need.NOTES,)),
    Section(_("Profile"), "accounts:profile", "profile", (Need.EDIT,)),
]


def _links(access: Access, path: str) -> list[dict[str, Any]]:
    links = []
    for section in SECTIONS:
        if access.allowed.issuperset(section.needs) and not (section.figures and access.gentle):
            try:
                links.append({"section": section, "url": reverse(section.url_name, args=[access.person.pk])})
            except NoReverseMatch:
                continue
    inside = [link for link in links if path.startswith(str(link["url"]))]
    current = max(inside, key=lambda link: len(str(link["url"])), default=None)
    return [link | {"current": link is current} for link in links]


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Give every template `access`, `person` and the menu: the client's on a client's page, else the user's own."""
    user = getattr(request, "user", None)
    access = getattr(request, "access", None)
    if access is None and isinstance(user, User) and user.person_id and not user.is_admin:
        access = authorise(user, user.person_id)
    if access is None:
        return {"demo": settings.DEMO}
    return {"demo": settings.DEMO, "access": access, "person": access.person, "links": _links(access, request.path)}
