"""Grids and tables as text."""
