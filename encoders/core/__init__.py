"""The encoder interface, and the patterns written once on it."""
