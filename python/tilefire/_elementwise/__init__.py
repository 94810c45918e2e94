"""The elementwise family."""

from . import arithmetic as arithmetic
