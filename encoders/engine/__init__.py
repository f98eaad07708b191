"""Compile a puzzle, and hold it in a solver that questions can ask."""
