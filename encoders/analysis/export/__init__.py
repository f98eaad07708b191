"""Formulas for other solvers: as files, and as Python objects."""
