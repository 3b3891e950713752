"""Machinery that the models share: ragged arrays, one hash table, threads and the numba decorator."""
