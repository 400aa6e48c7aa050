from django.urls import path

from screening.views import administration, personal, studies

PERSONAL = "people/<id:person_id>/screening/"

app_name = "screening"
urlpatterns = [
    path(PERSONAL, personal.overview, name="overview"),
    path(f"{PERSONAL}questions/", personal.questionnaire, name="questionnaire"),
    path(f"{PERSONAL}<id:result_id>/", personal.overview, name="result"),
    path(f"{PERSONAL}<id:result_id>/delete/", personal.delete, name="delete"),
    path("screening/batch/", studies.batch, name="batch"),
    path("screening/effects/", studies.effects, name="effects"),
    path("screening/table.csv", studies.blank_table, name="blank_table"),
    path("screening/studies/<id:study_id>/", studies.study, name="study"),
    path("screening/studies/<id:study_id>/results.csv", studies.download, name="download"),
    path("screening/studies/<id:study_id>/delete/", studies.delete, name="delete_study"),
    path("screening/models/", administration.models, name="models"),
    path("screening/models/<int:number>/pin/", administration.pin, name="pin"),
    path("screening/models/release/", administration.release, name="release"),
]
