"""Gridproof's own files: the puzzle file and the solution file."""
