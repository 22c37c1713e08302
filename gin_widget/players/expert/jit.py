"""Moved to gin_widget.simulator.jit. This goes once nothing imports it."""

from gin_widget.simulator.jit import wait_for_compiler

__all__ = ["wait_for_compiler"]
