"""Inputs that hold many puzzles, or the answers to them."""
