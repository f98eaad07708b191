"""Connectivity in a formula, and what follows from it."""
