import pytest

from tests.imports.flow import Pages


@pytest.fixture
def pages(owner_client, person, finish_jobs):
    return Pages(owner_client, person, finish_jobs)
