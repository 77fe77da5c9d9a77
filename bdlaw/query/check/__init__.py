"""`check`: the citations of a text, held against the corpus."""
