from django.urls import path

from armonia.jobs import views

app_name = "jobs"
urlpatterns = [
    path("jobs/<id:job_id>/", views.show, name="show"),
    path("jobs/<id:job_id>/cancel/", views.cancel, name="cancel"),
    path("jobs/<id:job_id>/retry/", views.retry, name="retry"),
]
