"""The constraint strings of Interactive Sudoku Solver (ISS), such as `.Cage~10~R1C1~R1C2.~R2C2_5`.

A string is a run of *items*. Each is a dot, the name of a constraint, and arguments that follow a `~` each.
`table` says how every class of rule is read and written, and `reader` and `writer` apply it to a puzzle.
"""
