"""Counts and reports that compare predictions with gold labels."""
