"""Positions that were typed in or changed, and so have no real deal behind them."""
