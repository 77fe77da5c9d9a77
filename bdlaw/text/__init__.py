"""Folding, spelling, numbers and titles. Nothing here knows what an act is."""
