"""The C library through ctypes: its declarations, its arguments and its errors."""

from .drivers import add_installed_driver

add_installed_driver()
