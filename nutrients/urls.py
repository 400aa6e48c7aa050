"""diets/urls.py mounts these, beside the two pages that need the avatar."""

from django.urls import path

from nutrients import views

routes = [
    path("people/<id:person_id>/nutrients/overrides/<id:override_id>/end/", views.end_override, name="end_override"),
    path("nutrients/models/", views.models, name="models"),
    path("nutrients/models/<int:number>/pin/", views.pin, name="pin"),
    path("nutrients/models/release/", views.release, name="release"),
]
