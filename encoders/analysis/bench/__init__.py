"""Solvers and encodings side by side."""
