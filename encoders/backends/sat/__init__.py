"""The SAT back end: formulas as clauses, their encodings, PySAT, DIMACS and proofs."""
