"""`bdlaw export`: one module for each family of formats."""
