"""The plain evaluator: what an expression gives on a finished solution. Start at `evaluation.py`.

It confirms every solution that a solver finds, so it must share no logic with the compiler.
"""
