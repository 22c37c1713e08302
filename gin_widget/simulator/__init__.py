"""The game again on arrays, so that Numba can compile it and play many hands at once."""
