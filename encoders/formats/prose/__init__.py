"""Guessing a puzzle's rules from its prose.

    sentence --words--> canonical words --clauses--> readings --statements--> statements --guessing--> guesses

The English is all in two tables, vocabulary.toml and phrases.toml.
"""
