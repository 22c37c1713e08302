"""The code that must be fast: plain Python on ints and arrays, which Numba compiles if installed.

A card is one bit of an int, as in the engine. Read ints out of arrays with `int(...)`: uncompiled,
NumPy's own scalars are several times slower. Nothing here allocates; callers pass the arrays.
"""
