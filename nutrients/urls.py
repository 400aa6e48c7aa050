from django.urls import URLPattern

app_name = "nutrients"
urlpatterns: list[URLPattern] = []
