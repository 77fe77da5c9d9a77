"""Downloader middlewares, one duty each."""
