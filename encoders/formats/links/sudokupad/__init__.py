"""SudokuPad's own format."""
