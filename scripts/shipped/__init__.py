"""Rebuilds the shipped models: `python -m scripts.shipped NAME`."""
