"""Versions, and the client of the ingest Worker."""
