"""From what a link draws to clues: elements become marks, marks styles, and styles rules."""
