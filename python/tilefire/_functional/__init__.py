"""Functions that take a Python function, and apply it to arrays."""
