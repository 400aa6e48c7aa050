from django.urls import path

from avatar import views

app_name = "avatar"
urlpatterns = [
    path("people/<id:person_id>/avatar/train/", views.train, name="train"),
]
