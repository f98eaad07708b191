"""The local page of `gridproof serve`. docs/architecture.md shows how its parts fit together."""
