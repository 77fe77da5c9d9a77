"""Legal wording in plain text: numbers, clauses, citations, dates and amendments."""
