"""Devices, users' own kernels and the tuner."""
