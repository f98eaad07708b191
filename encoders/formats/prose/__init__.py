"""Guessing a puzzle's rules from its prose.

    sentence --words--> canonical words --clauses--> senses --statements--> statements --guessing--> guesses

The English is in vocabulary.toml, phrases.toml and conditions.toml. The names of rules come from their kinds.
"""
