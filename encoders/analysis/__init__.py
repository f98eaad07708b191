"""Compile a puzzle, and ask questions about it."""
