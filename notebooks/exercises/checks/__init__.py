"""The exercises' checks: a module for each notebook, and in it a function for each task.

A check knows the right answers from figures worked out beforehand, from the library, or from brute force.
It holds no solution.
"""

from checks.attempt import marking, passed

__all__ = ["marking", "passed"]
