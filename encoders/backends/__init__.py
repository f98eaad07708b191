"""CNF and SMT: building, solving and exporting formulas."""
