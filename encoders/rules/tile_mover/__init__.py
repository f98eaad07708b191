"""Tile Mover, by Sktx. docs/rules.md says why the encoding is right."""
