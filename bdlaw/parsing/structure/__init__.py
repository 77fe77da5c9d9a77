"""The parts of an act: divisions, sections, clauses, quotations and definitions."""
