"""The array class, and the rules for operands and types that every family shares."""
