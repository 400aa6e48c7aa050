from django.contrib.auth import views as auth
from django.urls import include, path

from armonia.accounts import signing_in, views
from armonia.accounts.lockout import ResetAndUnlock

personal = [
    path("profile/", views.profile, name="profile"),
    path("health-notes/", views.health_notes, name="health_notes"),
]

# The names without a namespace are those that Django's auth views reverse.
urlpatterns = [
    path("sign-up/", views.sign_up, name="sign_up"),
    path("sign-in/", signing_in.SignIn.as_view(), name="login"),
    path("sign-in/code/", signing_in.code, name="sign_in_code"),
    path("account/", views.account, name="account"),
    path("account/two-factor/", signing_in.two_factor, name="two_factor"),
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
