from django.urls import include, path

from armonia.diary.views import day, entries, records

app_name = "diary"
personal = [
    path("", day.show, name="today"),
    path("<date:day>/", day.show, name="day"),
    path("<date:day>/confirm-weight/", day.confirm_weight, name="confirm_weight"),
    path("mark/", day.mark, name="mark"),
    path("undo/", day.undo, name="undo"),
    path("goal/", day.goal, name="goal"),
    path("quick/", entries.quick_meal, name="quick_meal"),
    path("entries/<id:entry_id>/", entries.edit, name="entry"),
    path("copy/", entries.copy, name="copy"),
    path("weigh-in/", records.weigh_in, name="weigh_in"),
    path("activity/", records.activity, name="activity"),
    path("water/", records.water, name="water"),
    path("delete/<slug:kind>/<id:record_id>/", records.delete, name="delete"),
]
urlpatterns = [path("people/<id:person_id>/diary/", include(personal))]
