"""The ways in which people write one grid as text. `text_grid` puts them together."""
