"""Recipes, the training loop, export and distillation."""
