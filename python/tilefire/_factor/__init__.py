"""Factorisations and what follows from them. `tilefire.linalg` has the public names."""
