from tests.players.conftest import compiled  # noqa: F401
