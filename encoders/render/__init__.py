"""Views of a puzzle, made from the neutral shapes of its rules."""
