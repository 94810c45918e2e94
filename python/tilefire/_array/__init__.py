"""The array family: creation, views, joins and indexing."""
