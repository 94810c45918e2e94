"""What `tilefire.ndimage` is made of."""
