"""The readers' messages, which know no Django, in the active language."""

from collections.abc import Mapping
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext

from armonia.errors import Refusal
from armonia.tabular.words import Unreadable


def translated(words: Mapping[str, Any], hidden: Mapping[str, str] | None = None) -> str:
    """`words` is `Words.as_json()`. `hidden` stands in for the values that it names."""

    def shown(value: Any) -> str:
        if isinstance(value, dict):
            return translated(value, hidden)
        return number_format(value, force_grouping=True) if isinstance(value, int) else value

    values = {name: shown(value) for name, value in words["values"].items()}
    return gettext(words["template"]) % {**values, **(hidden or {})}


def reason(refusal: Refusal) -> str:
    return translated(refusal.words.as_json()) if isinstance(refusal, Unreadable) else str(refusal)
