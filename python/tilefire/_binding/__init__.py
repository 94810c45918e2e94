"""The C library through ctypes: its declarations, its arguments and its errors."""
