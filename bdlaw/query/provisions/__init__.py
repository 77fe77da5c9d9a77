"""One section, clause or file of an act, with what belongs beside it."""
