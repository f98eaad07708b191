"""Rules that are stated in the rule language, and the names and clues that they read."""
