"""A solving path for any rule, found in the formula.

A solver's knowledge is the *marks* that are still open (`marks`). The rules are cut into small *units*
(`clause_groups`). A step closes marks, and its reason is the few units that this needs. The cheapest steps
are `patterns`, then what one clue gives (`ways`), then `chains`, and last `searches`. `deducer` picks
one, `walk` turns each into a `step`, and `path` rates the whole.
"""
