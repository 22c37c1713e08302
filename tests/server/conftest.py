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
