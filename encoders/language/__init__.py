"""The rule language: expressions in which a setter states a rule. docs/rule-language.md describes it.

An expression is parsed and checked once. `plain` then evaluates it on a solution, and `compiler` turns it
into constraints. Those two share the tree and nothing else, so each is a check on the other.
"""
