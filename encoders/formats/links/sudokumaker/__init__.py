"""The SudokuMaker format, which is only read. `table.py` lists its constraints."""
