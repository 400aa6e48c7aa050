from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armonia.accounts.models import Person
from armonia.database import transactional
from armonia.diary import table
from armonia.diary.writes import mark_day
from armonia.forms import DateField

EVENTS = {"illness": _("Illness"), "menstruation": _("Menstruation"), "medication": _("A change of medication")}
MOST_DAYS = 31


class MarkForm(forms.Form):
    event = forms.ChoiceField(label=_("What happened"), choices=list(EVENTS.items()))
    first = DateField(label=_("From"))
    last = DateField(label=_("To"), required=False)

    def __init__(self, data: Any, person: Person) -> None:
        super().__init__(data, initial={"first": person.today()})
        self.person = person

    def clean(self) -> None:
        if self.errors:
            return
        first = self.cleaned_data["first"]
        last = self.cleaned_data["last"] = self.cleaned_data["last"] or first
        if last < first:
            self.add_error("last", _("The last day is before the first."))
        elif last > self.person.today():
            self.add_error("last" if last > first else "first", _("That day has not come yet."))
        elif first < self.person.birth_date:
            self.add_error("first", _("That day is before the date of birth."))
        elif (last - first).days >= MOST_DAYS:
            self.add_error("last", _("Mark at most %(most)d days at a time.") % {"most": MOST_DAYS})


@transactional
def set_event(person: Person, event: str, first: date, last: date, *, happened: bool) -> None:
    """Add or remove one kind of event, and leave a day's others as they are."""
    marked = {day.date: set(day.events) for day in table.days(person, first, last + timedelta(days=1))}
    for offset in range((last - first).days + 1):
        day = first + timedelta(days=offset)
        if (event in (events := marked.get(day, set()))) != happened:
            mark_day(person, day, events=sorted(events ^ {event}))
