"""Fourier, cosine and sine transforms."""
