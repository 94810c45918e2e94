"""`python -m tilefire doctor`: what is installed, and whether it works."""
