import subprocess
import sys

from tests.fixtures.servers import product_environment


def check(url):
    command = [sys.executable, "-m", "armonia", "check", "--deploy", "--fail-level=WARNING"]
    return subprocess.run(
        command, env=product_environment(ARMONIA_URL=url, DJANGO_ALLOW_ASYNC_UNSAFE=""), capture_output=True, text=True
    )


def test_behind_tls_the_deployment_check_is_clean():
    result = check("https://armonia.example.org")
    assert result.returncode == 0, result.stderr


def test_a_public_address_without_tls_stops_start_up_in_one_line():
    result = check("http://armonia.example.org")
    assert result.returncode
    assert result.stderr.splitlines() == [
        "armonia: ARMONIA_URL must look like https://armonia.example.org, with no path."
    ]


def test_pages_allow_no_outside_or_inline_script_and_are_not_cached(db, client):
    page = client.get("/sign-in/")
    assert "default-src 'self'; script-src 'self';" in page["Content-Security-Policy"]
    assert "no-store" in page["Cache-Control"]
