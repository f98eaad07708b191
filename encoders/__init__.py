"""Gridproof: compile variant sudoku to SAT or SMT, and prove that a puzzle has exactly one solution.

`__init__.pyi` lists the public API, which later releases keep. Each name is imported when it is first
used, so that a command pays only for what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
