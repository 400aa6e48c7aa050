from pathlib import Path

import pytest

pytest_plugins = ["tests.fixtures.servers", "tests.fixtures.people", "tests.fixtures.browser", "tests.fixtures.routes"]


@pytest.fixture(scope="session")
def shared():
    """The folder of real records, which belong to other people and so are not in this repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real data in ../shared is not on this machine")
    return folder
