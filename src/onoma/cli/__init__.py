"""Argument parsing. Each command is a thin call of a public function."""
