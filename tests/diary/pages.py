from datetime import date

from django.urls import reverse
from django.utils.html import strip_tags

DAY = date(2025, 6, 12)


def send(client, person, view, *parts, **data):
    return client.post(reverse(f"diary:{view}", args=[person.pk, *parts]), {"date": DAY} | data)


def text_of(answer):
    assert answer.status_code == 200
    return " ".join(strip_tags(answer.text).split())


def day_text(client, person, day=DAY):
    return text_of(client.get(reverse("diary:day", args=[person.pk, day])))


def find(client, person, query, **asked):
    return text_of(client.get(reverse("diary:find", args=[person.pk]), {"q": query, **asked}))
