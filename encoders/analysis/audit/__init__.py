"""Comparing encodings with plain checks, in both directions."""
