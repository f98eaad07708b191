"""Tile Mover, by Sktx. docs/flagship-rules.md says why the encoding is right."""
