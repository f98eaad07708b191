"""From an expression to constraints, in two stages.

First the expression is unrolled. Its loops and definitions are written out, whatever is fixed is worked out
at once, and the rest becomes a graph of `nodes` that describes the truth of the whole. That adds nothing to
the formula. Then the graph is stated, and only as far as it is needed: see `compilation`.
"""
