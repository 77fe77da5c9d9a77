"""Types and the rules that belong to them. Imports nothing else of the project."""
