from django.urls import path

from avatar import views

app_name = "avatar"
urlpatterns = [
    path("people/<id:person_id>/avatar/", views.overview, name="overview"),
    path("people/<id:person_id>/avatar/train/", views.train, name="train"),
    path("people/<id:person_id>/avatar/paper/", views.search_paper, name="search_paper"),
]
