"""Random numbers. `tilefire.random` has the public names."""
