"""Item pipelines: store an attempt, then deliver its act."""
