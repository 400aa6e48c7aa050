from django.contrib.auth import views as auth
from django.urls import include, path

from armonia.accounts import views
from armonia.accounts.forms import SignInForm
from armonia.accounts.lockout import ResetAndUnlock

personal = [
    path("profile/", views.profile, name="profile"),
    path("health-notes/", views.health_notes, name="health_notes"),
]

# The names without a namespace are those that Django's auth views reverse.
urlpatterns = [
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-in/", auth.LoginView.as_view(form_class=SignInForm, redirect_authenticated_user=True), name="login"),
    path("sign-out/", auth.LogoutView.as_view(), name="logout"),
    path("password/", auth.PasswordChangeView.as_view(), name="password_change"),
    path("password/changed/", auth.PasswordChangeDoneView.as_view(), name="password_change_done"),
    path("reset/", auth.PasswordResetView.as_view(), name="password_reset"),
    path("reset/sent/", auth.PasswordResetDoneView.as_view(), name="password_reset_done"),
    path("reset/done/", auth.PasswordResetCompleteView.as_view(), name="password_reset_complete"),
    path("reset/<uidb64>/<token>/", ResetAndUnlock.as_view(), name="password_reset_confirm"),
    path("welcome/", views.welcome, name="welcome"),
    path("people/<id:person_id>/", include((personal, "accounts"))),
]
