"""Applies amendments to a section, and takes them back."""
