"""The panel's token in tests."""

TOKEN = "a-token-for-the-tests"
AS_OPERATOR = {"Authorization": f"Bearer {TOKEN}"}
