"""Each module measures some figures beside a peer. Run one with python -m benchmarks.NAME."""
