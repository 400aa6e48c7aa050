from django.urls import include, path

from dashboard import home

personal = [
    path("", home.home, name="home"),
]

urlpatterns = [
    path("", home.start, name="start"),
    path("people/<id:person_id>/", include((personal, "dashboard"))),
]
