"""Whole programs in plain NumPy style. Each takes the array module, and runs unchanged in NumPy, CuPy and Tilefire."""

from . import elements, layers, particles, rows, stepping
from .program import Program

__all__ = ["PROGRAMS", "Program"]

PROGRAMS = {each.name: each for theme in (stepping, rows, elements, particles, layers) for each in theme.PROGRAMS}
