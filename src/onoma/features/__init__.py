"""Strings to arrays, shared by training and tagging."""
