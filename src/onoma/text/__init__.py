"""Tokens and sentences, as offsets into text that is never altered."""
