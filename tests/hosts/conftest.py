import pytest

from tests.browser.lab import chromium


@pytest.fixture
def browser():
    with chromium() as launched:
        yield launched
