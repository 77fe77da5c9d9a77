"""Which act a name, a citation or a reference means."""
