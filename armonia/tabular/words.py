"""Messages that keep their template apart from their values, so that a page can translate them."""

from typing import Any

from armonia.errors import Refusal

LONGEST_QUOTE = 120


class Words:
    """Import it as `_`, and message extraction finds the templates."""

    def __init__(self, template: str, **values: Any) -> None:
        self.template = template
        self.values = {name: _quoted(value) for name, value in values.items()}

    def __str__(self) -> str:
        return self.template % self.values

    def as_json(self) -> dict[str, Any]:
        return vars(self)


def _quoted(value: Any) -> str:
    text = f"{value:,}" if isinstance(value, int) else str(value)
    return "".join(character if character.isprintable() else " " for character in text[:LONGEST_QUOTE])


class Unreadable(Refusal):
    """The upload as a whole cannot be read."""

    def __init__(self, words: Words) -> None:
        super().__init__(str(words))
        self.words = words


class WrongPassword(Unreadable):
    """A ZIP's password is wrong or missing."""


class BadValue(Exception):
    """One row cannot be read. The rest of its file still can."""

    def __init__(self, words: Words) -> None:
        super().__init__(str(words))
        self.words = words
