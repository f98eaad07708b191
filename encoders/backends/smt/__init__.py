"""The SMT back end: formulas as SMT-LIB text, and Z3."""
