"""Puzzles as reasoning tasks: their prompts, and the grading of answers."""
