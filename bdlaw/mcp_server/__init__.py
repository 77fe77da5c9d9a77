"""`bdlaw mcp`: the corpus as tools for an assistant. docs/mcp.md describes it."""
