"""Many training runs that answer one question: which recipe, or which settings."""
