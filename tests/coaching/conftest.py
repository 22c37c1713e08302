import pytest

from gin_widget.simulator.jit import wait_for_compiler


@pytest.fixture(autouse=True, scope="package")
def compiled():
    wait_for_compiler()
