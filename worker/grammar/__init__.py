"""Trees to clauses, phrases and verb groups."""
