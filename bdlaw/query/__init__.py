"""Reading acts: names, look-up, search, references and changes."""
