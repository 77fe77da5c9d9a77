"""The reader's two languages: which one a request asks for, and messages said in it."""
