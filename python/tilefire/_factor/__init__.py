"""Factorisations of matrices, and what is composed of them."""
