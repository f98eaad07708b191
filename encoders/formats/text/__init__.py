"""Texts that hold more than a bare grid: records, blocks of several grids, documents and short codes."""
