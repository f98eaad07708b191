"""How many solutions a puzzle has: the uniqueness check, counts and estimates, on one core or many."""
