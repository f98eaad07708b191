"""Gridproof as tools for a chat assistant. `tools` has what they do, and `server` offers them."""
