"""What a puzzle, a rule and a solution are."""
