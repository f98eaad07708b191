"""One puzzle in a line, a table's row or a JSON object of another program."""
