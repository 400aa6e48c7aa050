from django.urls import include, path

from diets.menus import urls as menus
from diets.views import course, editor, goal, nutrition, shelf
from nutrients import urls as nutrients

personal = [
    path("plans/", editor.editor, name="plans"),
    path("plans/simulation/", editor.simulation, name="simulation"),
    path("plans/curves/", editor.curves, name="curves"),
    path("plans/compare/", shelf.compare, name="compare"),
    path("plans/goal/", goal.goal, name="goal"),
    path("plans/following/", course.course, name="following"),
    path("plans/following/check-in/", course.answer, name="check_in"),
    path("plans/following/stop/", course.stop, name="stop"),
    path("plans/templates/<id:template_id>/delete/", shelf.delete_template, name="delete_template"),
    path("plans/<id:plan_id>/", editor.editor, name="plan"),
    path("plans/<id:plan_id>/copy/", shelf.copy, name="copy"),
    path("plans/<id:plan_id>/delete/", shelf.delete, name="delete"),
    path("plans/<id:plan_id>/follow/", course.follow, name="follow"),
    path("plans/<id:plan_id>/decline/", course.decline, name="decline"),
    *menus.routes,
]

# These pages of `nutrients` need the avatar's expenditure, which only this app can hand down.
nutrient_pages = [
    path("people/<id:person_id>/nutrients/", nutrition.intake, name="intake"),
    path("people/<id:person_id>/nutrients/targets/", nutrition.targets, name="targets"),
    *nutrients.routes,
]

urlpatterns = [
    path("people/<id:person_id>/", include((personal, "diets"))),
    path("", include((nutrient_pages, "nutrients"))),
]
