from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.fixtures.servers", "tests.fixtures.people", "tests.fixtures.browser", "tests.fixtures.routes"]

# Every run tries the same examples. `--hypothesis-profile=fuzz` tries many more, and new ones.
untimed = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("fuzz", max_examples=3000, derandomize=False, **untimed)
settings.register_profile("seeded", max_examples=60, derandomize=True, **untimed)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_again():
    """The test client leaves its last request's language active."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def shared():
    """The folder of real records, which belong to other people and so are not in this repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real data in ../shared is not on this machine")
    return folder
