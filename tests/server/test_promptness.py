"""What keeps the server quick beside other threads. The times themselves are in benchmarks/."""

import sys

from gin_widget.server import promptness


def test_the_switch_interval_is_short_until_the_last_server_stops():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.005)
    first, second = promptness.quick_switching(), promptness.quick_switching()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert sys.getswitchinterval() < 0.001
    second.__exit__(None, None, None)
    assert sys.getswitchinterval() == 0.005
    sys.setswitchinterval(usual)
