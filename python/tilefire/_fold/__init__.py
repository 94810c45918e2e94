"""The fold family: reductions, scans, rolling windows and statistics."""
