"""Methods that know a matrix only by its products, which `tilefire.sparse.linalg` exports."""
