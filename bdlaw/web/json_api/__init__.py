"""Read-only JSON under /api/v1/. docs/api.md describes it."""
