"""The rules that speak of digits alone."""
