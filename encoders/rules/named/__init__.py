"""Kinds of rule that are data in the rule language. `kinds.toml` holds them all."""
