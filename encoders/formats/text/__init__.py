"""The parts of reading plain text: lines, cells, drawn boxes, records and blocks."""
