from django.urls import URLPattern

app_name = "avatar"
urlpatterns: list[URLPattern] = []
