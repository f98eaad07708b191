"""The f-puzzles format, with the extensions of its community. `table.py` lists its constraints."""
