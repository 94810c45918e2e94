"""The sparse family: arrays in three formats, their arithmetic, and iterative solvers."""
