"""The linear algebra family."""
