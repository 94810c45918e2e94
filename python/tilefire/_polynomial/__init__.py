"""Polynomials: their values, their fits to data, and their algebra."""
