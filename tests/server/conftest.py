from contextlib import ExitStack, closing

import pytest

import gin_widget as gin


@pytest.fixture
def invite():
    """`gin.invite` as Ana, with every table closed afterwards."""
    tables = []

    def invited(*rules, **options):
        tables.append(gin.invite(*rules, **{"name": "Ana", **options}))
        return tables[-1]

    yield invited
    for table in tables:
        table.close()


@pytest.fixture
def opened(monkeypatch):
    """Closes whatever it is given when the test ends. A join that fails does not take minutes."""
    monkeypatch.setitem(gin.join.__kwdefaults__, "timeout", 20)
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))
