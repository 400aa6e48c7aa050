import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armonia.settings")

application = get_wsgi_application()
# Import every view now, so that no visitor waits for it.
get_resolver().check()
