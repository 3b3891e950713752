"""The programs that fit the shipped weights."""
