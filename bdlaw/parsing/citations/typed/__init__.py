"""Citations as people type them: one alone, or all those of a brief. No act is read with these."""
