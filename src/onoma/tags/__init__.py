"""Spans are the truth and tags an encoding of them: schemes, legal moves and decoding."""
